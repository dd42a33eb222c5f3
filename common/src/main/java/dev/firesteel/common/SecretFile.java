package dev.firesteel.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A secret in a text file. Line ends, spaces around lines and a byte order mark do not count. */
final class SecretFile {
  private static final Logger LOG = LoggerFactory.getLogger(SecretFile.class);
  private static final int MAX_BYTES = 4096;
  private static final int NEW_SECRET_BYTES = 32;
  private static final String HOW_TO_MAKE = " `openssl rand -hex 32` prints a good secret.";

  private SecretFile() {}

  /**
   * A file that a setting names. Container platforms mount such files readable by all, in a place
   * where nobody else is, so that draws only a warning.
   */
  static String readNamed(Path file) {
    String secret = read(file);
    if (allows(file, Set.of(OTHERS_WRITE))) {
      throw exposed(file, "change");
    }
    if (allows(file, Set.of(OTHERS_READ))) {
      LOG.warn("Every user of this host can read the secret in {}. Run chmod 600 on it.", file);
    }
    return secret;
  }

  /** The file in the home folder, which must be its owner's alone. */
  static String readPrivate(Path file) {
    String secret = read(file);
    if (allows(file, Set.of(GROUP_READ, GROUP_WRITE, OTHERS_READ, OTHERS_WRITE))) {
      throw exposed(file, "read or change");
    }
    return secret;
  }

  static String readOrMake(Path file) {
    if (Files.notExists(file)) {
      try {
        make(file.toAbsolutePath());
      } catch (IOException e) {
        throw new UncheckedIOException(
            "Cannot make the secret " + file + " (" + e + "). Set " + Secrets.FILE.key() + ".", e);
      }
    }
    return readPrivate(file);
  }

  /** A link appears whole and never replaces a file, so daemons that race agree on one secret. */
  private static void make(Path file) throws IOException {
    Path folder = file.resolveSibling("");
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Path draft =
        Files.createTempFile(
            folder,
            "secret",
            ".new",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      Files.writeString(
          draft,
          Entropy.hex(NEW_SECRET_BYTES) + "\n",
          StandardOpenOption.WRITE,
          StandardOpenOption.SYNC);
      Files.createLink(file, draft);
      LOG.warn(
          "Made a new secret in {}. Every host of the cluster, and every host that submits to it,"
              + " needs the same file. Copy it with: ssh HOST 'umask 077; mkdir -p .firesteel;"
              + " cat > .firesteel/secret' < {}",
          file,
          file);
    } catch (FileAlreadyExistsException e) {
      LOG.debug("Another daemon made {} first.", file);
    } finally {
      Files.delete(draft);
    }
  }

  private static String read(Path file) {
    String text;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IllegalArgumentException(
            "The secret file " + file + " is over " + MAX_BYTES + " bytes long." + HOW_TO_MAKE);
      }
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(
          "The secret file " + file + " is not UTF-8 text." + HOW_TO_MAKE, e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the secret file " + file + ": " + e, e);
    }
    String secret =
        text.replace("\uFEFF", "").lines().map(String::strip).collect(Collectors.joining());
    if (secret.isEmpty()) {
      throw new IllegalArgumentException("The secret file " + file + " is empty." + HOW_TO_MAKE);
    }
    return secret;
  }

  private static boolean allows(Path file, Set<PosixFilePermission> anyOf) {
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      return view != null && !Collections.disjoint(view.readAttributes().permissions(), anyOf);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static IllegalArgumentException exposed(Path file, String how) {
    return new IllegalArgumentException(
        "Other users can "
            + how
            + " the secret in "
            + file
            + ". Run chmod 600 on it, and replace the secret if one of them may have.");
  }
}
