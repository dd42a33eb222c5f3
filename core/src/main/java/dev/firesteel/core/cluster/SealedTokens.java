package dev.firesteel.core.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Public;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Delegation tokens under AES-GCM, with a key that follows from the application's secret. They are
 * worth more than the application's data, and a connection on loopback has no TLS.
 */
@Public
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SealedTokens(byte[] nonce, byte[] content) {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  static SealedTokens of(byte[] tokens, String applicationSecret) {
    byte[] nonce = new byte[NONCE_BYTES];
    new SecureRandom().nextBytes(nonce);
    return new SealedTokens(nonce, apply(Cipher.ENCRYPT_MODE, applicationSecret, nonce, tokens));
  }

  public byte[] open(String applicationSecret) {
    return apply(Cipher.DECRYPT_MODE, applicationSecret, nonce, content);
  }

  private static byte[] apply(int mode, String secret, byte[] nonce, byte[] input) {
    try {
      byte[] key =
          MessageDigest.getInstance("SHA-256")
              .digest(("delegation tokens\0" + secret).getBytes(UTF_8));
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BITS, nonce));
      return cipher.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Cannot seal or open the application's tokens.", e);
    }
  }
}
