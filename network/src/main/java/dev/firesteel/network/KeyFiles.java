package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/** Reads keys and certificates from key stores and PEM files. */
final class KeyFiles {
  private KeyFiles() {}

  static KeyStore store(Path file, String type, char @Nullable [] password)
      throws IOException, GeneralSecurityException {
    if (type.equalsIgnoreCase("PEM")) {
      KeyStore store = emptyStore();
      for (Certificate certificate : pemCertificates(file)) {
        store.setCertificateEntry(Integer.toString(store.size()), certificate);
      }
      return store;
    }
    KeyStore store = KeyStore.getInstance(type);
    try (InputStream in = Files.newInputStream(file)) {
      store.load(in, password);
    }
    return store;
  }

  static KeyStore.PrivateKeyEntry pemKey(Path keyFile, Path chainFile)
      throws IOException, GeneralSecurityException {
    Certificate[] chain = pemCertificates(chainFile).toArray(new Certificate[0]);
    List<byte[]> keys = pemBlocks(keyFile, "PRIVATE KEY");
    if (keys.isEmpty()) {
      throw new IOException(
          keyFile + " holds no plain PKCS #8 key. Convert it with `openssl pkcs8 -topk8 -nocrypt`");
    }
    PrivateKey key =
        KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm())
            .generatePrivate(new PKCS8EncodedKeySpec(keys.get(0)));
    return new KeyStore.PrivateKeyEntry(key, chain);
  }

  static KeyManager[] managers(KeyStore.PrivateKeyEntry key)
      throws IOException, GeneralSecurityException {
    KeyStore store = emptyStore();
    store.setKeyEntry("key", key.getPrivateKey(), new char[0], key.getCertificateChain());
    return managers(store, new char[0]);
  }

  static KeyManager[] managers(KeyStore store, char[] keyPassword) throws GeneralSecurityException {
    KeyManagerFactory factory =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(store, keyPassword);
    return factory.getKeyManagers();
  }

  // PKCS12 would spend thousands of hash rounds to protect a key that never leaves memory.
  private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }

  private static List<Certificate> pemCertificates(Path file)
      throws IOException, GeneralSecurityException {
    List<Certificate> certificates = new ArrayList<>();
    for (byte[] block : pemBlocks(file, "CERTIFICATE")) {
      certificates.add(
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(block)));
    }
    if (certificates.isEmpty()) {
      throw new IOException(file + " holds no PEM certificate");
    }
    return certificates;
  }

  private static List<byte[]> pemBlocks(Path file, String label) throws IOException {
    Matcher block =
        Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
            .matcher(Files.readString(file, ISO_8859_1));
    return block.results().map(found -> Base64.getMimeDecoder().decode(found.group(1))).toList();
  }
}
