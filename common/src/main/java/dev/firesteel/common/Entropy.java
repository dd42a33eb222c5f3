package dev.firesteel.common;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Text that nobody can guess. */
final class Entropy {
  private static final File DEVICE = new File("/dev/urandom");

  private Entropy() {}

  static String hex(int byteCount) {
    byte[] bytes = new byte[byteCount];
    // SecureRandom reads this device too, but only after loading the JDK's security providers.
    if (DEVICE.canRead()) {
      try (InputStream in = new FileInputStream(DEVICE)) {
        if (in.readNBytes(bytes, 0, byteCount) < byteCount) {
          throw new IOException(DEVICE + " gave too few bytes");
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    } else {
      new SecureRandom().nextBytes(bytes);
    }
    return HexFormat.of().formatHex(bytes);
  }
}
