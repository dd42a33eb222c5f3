package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.ECGenParameterSpec;
import java.util.HexFormat;
import javax.security.auth.x500.X500Principal;

/**
 * A fresh key in the least certificate that TLS will carry. The JDK reads X.509 but has no public
 * way to write it, so the few fields are laid out here (RFC 5280, section 4.1).
 */
final class SelfSigned {
  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int OBJECT_ID = 0x06;
  private static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;
  private static final String ECDSA_WITH_SHA256 = "2a8648ce3d040302";

  private SelfSigned() {}

  static KeyStore.PrivateKeyEntry generate() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(new ECGenParameterSpec("secp256r1"));
    KeyPair keys = generator.generateKeyPair();

    byte[] serial = der(INTEGER, new byte[] {1});
    byte[] algorithm = der(SEQUENCE, der(OBJECT_ID, HexFormat.of().parseHex(ECDSA_WITH_SHA256)));
    byte[] name = new X500Principal("CN=Firesteel").getEncoded();
    byte[] always = der(SEQUENCE, time("19700101000000Z"), time("99991231235959Z"));
    byte[] fields =
        der(SEQUENCE, serial, algorithm, name, always, name, keys.getPublic().getEncoded());

    Signature signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(keys.getPrivate());
    signer.update(fields);
    byte[] whole = der(SEQUENCE, fields, algorithm, der(BIT_STRING, new byte[1], signer.sign()));
    Certificate certificate =
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(whole));
    return new KeyStore.PrivateKeyEntry(keys.getPrivate(), new Certificate[] {certificate});
  }

  private static byte[] time(String text) {
    return der(GENERALIZED_TIME, text.getBytes(US_ASCII));
  }

  /** A tag, a length below 65536 in its shortest form, and the parts. */
  private static byte[] der(int tag, byte[]... parts) {
    int length = 0;
    for (byte[] part : parts) {
      length += part.length;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xFF) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7F) {
      out.write(0x81);
    }
    out.write(length);
    for (byte[] part : parts) {
      out.writeBytes(part);
    }
    return out.toByteArray();
  }
}
