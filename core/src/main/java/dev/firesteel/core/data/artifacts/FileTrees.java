package dev.firesteel.core.data.artifacts;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Copies, compares and packs a file or a folder. Links are followed. As in Spark, every copy is
 * executable, so that a shipped script can be given to {@code pipe}.
 */
final class FileTrees {
  private FileTrees() {}

  static void copy(Path source, Path target) throws IOException {
    for (Path entry : entriesOf(source)) {
      if (Files.isDirectory(source.resolve(entry))) {
        Files.createDirectories(target.resolve(entry));
      } else {
        try (InputStream in = Files.newInputStream(source.resolve(entry))) {
          write(in, target.resolve(entry));
        }
      }
    }
  }

  static boolean haveSameContent(Path one, Path other) throws IOException {
    List<Path> entries = entriesOf(one);
    if (!entries.equals(entriesOf(other))) {
      return false;
    }
    for (Path entry : entries) {
      Path left = one.resolve(entry);
      Path right = other.resolve(entry);
      boolean isFolder = Files.isDirectory(left);
      if (isFolder != Files.isDirectory(right) || (!isFolder && Files.mismatch(left, right) >= 0)) {
        return false;
      }
    }
    return true;
  }

  static long checksum(Path file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    }
  }

  static void write(InputStream content, Path file) throws IOException {
    Files.copy(content, file);
    file.toFile().setExecutable(true);
  }

  /** Closes {@code out}. */
  static void pack(Path folder, OutputStream out) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Path entry : entriesOf(folder)) {
        boolean isFolder = Files.isDirectory(folder.resolve(entry));
        zip.putNextEntry(new ZipEntry(isFolder ? "./" + entry + "/" : entry.toString()));
        if (!isFolder) {
          Files.copy(folder.resolve(entry), zip);
        }
      }
    }
  }

  /** Closes {@code in}. */
  static void unpack(InputStream in, Path folder) throws IOException {
    Path root = folder.toAbsolutePath().normalize();
    try (ZipInputStream zip = new ZipInputStream(in)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path target = root.resolve(entry.getName()).normalize();
        if (!target.startsWith(root)) {
          throw new IOException("'" + entry.getName() + "' would lie outside its folder");
        } else if (entry.isDirectory()) {
          Files.createDirectories(target);
        } else {
          write(zip, target);
        }
      }
    }
  }

  /** Relative paths, parents first. The first is empty, and stands for the root. */
  private static List<Path> entriesOf(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      return paths.map(root::relativize).sorted().toList();
    }
  }
}
