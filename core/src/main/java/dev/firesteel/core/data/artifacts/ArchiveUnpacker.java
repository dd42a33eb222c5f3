package dev.firesteel.core.data.artifacts;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Unpacks what {@code addArchive} is given. An entry or a link that points outside the folder is
 * refused. Commons Compress's own expander would turn each link into an empty file.
 */
final class ArchiveUnpacker {
  private final Path archive;
  private final Path folder;

  /** Made last, so that nothing is written through one. */
  private final Map<Path, Path> links = new LinkedHashMap<>();

  private ArchiveUnpacker(Path archive, Path folder) {
    this.archive = archive;
    this.folder = folder;
  }

  static void unpack(Path archive, Path folder) throws IOException {
    String name = archive.getFileName().toString().toLowerCase(Locale.ROOT);
    ArchiveUnpacker unpacker =
        new ArchiveUnpacker(archive, Files.createDirectories(folder).toRealPath());
    try {
      if (name.endsWith(".zip") || name.endsWith(".jar")) {
        unpacker.unzip();
      } else if (name.endsWith(".tar") || name.endsWith(".tar.gz") || name.endsWith(".tgz")) {
        unpacker.untar(!name.endsWith(".tar"));
      } else {
        throw new IllegalArgumentException(
            archive + " is no .zip, .jar, .tar, .tar.gz or .tgz file. Use addFile for any other.");
      }
      unpacker.makeLinks();
    } catch (IOException e) {
      throw new IOException("Cannot unpack " + archive + ": " + e.getMessage(), e);
    }
  }

  private void unzip() throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (entry.isUnixSymlink()) {
          noteLink(entry, zip.getUnixSymlink(entry));
        } else {
          try (InputStream content = zip.getInputStream(entry)) {
            write(entry, content);
          }
        }
      }
    }
  }

  private void untar(boolean isGzipped) throws IOException {
    try (InputStream file = new BufferedInputStream(Files.newInputStream(archive));
        TarArchiveInputStream tar =
            new TarArchiveInputStream(isGzipped ? new GZIPInputStream(file) : file)) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isSymbolicLink()) {
          noteLink(entry, entry.getLinkName());
        } else if (entry.isLink()) {
          links.put(inside(folder, entry.getName()), inside(folder, entry.getLinkName()));
        } else {
          write(entry, tar);
        }
      }
    }
  }

  private void write(ArchiveEntry entry, InputStream content) throws IOException {
    Path target = inside(folder, entry.getName());
    Files.createDirectories(entry.isDirectory() ? target : target.resolveSibling(""));
    if (!entry.isDirectory()) {
      Files.copy(content, target, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private void noteLink(ArchiveEntry entry, String target) throws IOException {
    Path link = inside(folder, entry.getName());
    links.put(link, inside(link.resolveSibling(""), target));
  }

  private void makeLinks() throws IOException {
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      Files.createDirectories(link.getKey().resolveSibling(""));
      Files.createSymbolicLink(link.getKey(), link.getValue());
    }
    // The folder is shipped with its links followed, and these lead nowhere.
    for (Path link : links.keySet()) {
      if (!Files.exists(link)) {
        Files.deleteIfExists(link);
      }
    }
  }

  private Path inside(Path base, String name) throws IOException {
    Path path = base.resolve(name).normalize();
    if (!path.startsWith(folder)) {
      throw new IOException("'" + name + "' is outside the archive's folder.");
    }
    return path;
  }
}
