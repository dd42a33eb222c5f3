package dev.firesteel.deploy.master;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.deploy.master.Stored.ApplicationEntry;
import dev.firesteel.deploy.master.Stored.Counters;
import dev.firesteel.deploy.master.Stored.DriverEntry;
import dev.firesteel.deploy.master.Stored.WorkerEntry;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.recovery.RecoveryStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Map;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonProcessingException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * {@link Stored} records as JSON, which every later release has to read. A driver's arguments,
 * settings and variables may hold passwords, so they are sealed with AES-GCM, under a key that is
 * derived from the cluster's secret.
 */
final class StoredFormat {
  static final int VERSION = 1;

  private static final Map<String, Class<? extends Stored>> KINDS =
      Map.of(
          "counters",
          Counters.class,
          "worker",
          WorkerEntry.class,
          "application",
          ApplicationEntry.class,
          "driver",
          DriverEntry.class);
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final ObjectMapper json = new ObjectMapper();
  private final SecureRandom random = new SecureRandom();
  private final byte[] keyMaterial;

  StoredFormat(SecurityManager security) {
    // No application has this id.
    keyMaterial = security.applicationSecret("stored drivers").getBytes(UTF_8);
  }

  byte[] encode(Stored entry) throws IOException {
    ObjectNode node = json.valueToTree(entry);
    KINDS.forEach(
        (kind, type) -> {
          if (type.isInstance(entry)) {
            node.put("kind", kind);
          }
        });
    if (entry instanceof DriverEntry driver && driver.description() != null) {
      node.put("sealed", seal(driver.description()));
    }
    node.remove("description");
    return json.writeValueAsBytes(node);
  }

  Stored decode(byte[] bytes) throws IOException {
    if (!(json.readTree(bytes) instanceof ObjectNode node)) {
      throw new IOException("It is not a JSON object.");
    }
    Class<? extends Stored> type = KINDS.get(node.path("kind").asText());
    if (type == null) {
      throw new IOException("Its kind is unknown.");
    }
    node.remove("kind");
    JsonNode sealed = node.remove("sealed");
    if (sealed != null) {
      node.set("description", unseal(sealed.binaryValue()));
    }
    return json.treeToValue(node, type);
  }

  /** Whether its record stays within the store's limit, with room for Base64 and for a note. */
  boolean fits(DriverDescription description) {
    try {
      return json.writeValueAsBytes(description).length + description.mainClass().length()
          <= RecoveryStore.MAX_RECORD_BYTES / 2;
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] seal(DriverDescription description) throws IOException {
    byte[] nonce = new byte[NONCE_BYTES];
    random.nextBytes(nonce);
    try {
      return ArrayUtils.addAll(
          nonce, cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(json.writeValueAsBytes(description)));
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  /** JSON's null if it was sealed under another secret. */
  private JsonNode unseal(byte[] sealed) throws IOException {
    try {
      Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, NONCE_BYTES));
      return json.readTree(cipher.doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES));
    } catch (AEADBadTagException anotherSecret) {
      return json.nullNode();
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
    byte[] key = MessageDigest.getInstance("SHA-256").digest(keyMaterial);
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BITS, nonce));
    return cipher;
  }
}
