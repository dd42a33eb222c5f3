package dev.firesteel.core.data.artifacts;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Unpacks what {@code addArchive} is given. An entry that points outside the folder is refused. */
final class ArchiveUnpacker {
  private ArchiveUnpacker() {}

  static void unpack(Path archive, Path folder) throws IOException {
    String name = archive.getFileName().toString().toLowerCase(Locale.ROOT);
    Files.createDirectories(folder);
    if (name.endsWith(".zip") || name.endsWith(".jar")) {
      try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
        new Expander().expand(zip, folder);
      }
    } else if (name.endsWith(".tar") || name.endsWith(".tar.gz") || name.endsWith(".tgz")) {
      try (InputStream file = new BufferedInputStream(Files.newInputStream(archive))) {
        new Expander()
            .expand(
                new TarArchiveInputStream(name.endsWith(".tar") ? file : new GZIPInputStream(file)),
                folder);
      }
    } else {
      throw new IllegalArgumentException(
          archive + " is no .zip, .jar, .tar, .tar.gz or .tgz file. Use addFile for any other.");
    }
  }
}
