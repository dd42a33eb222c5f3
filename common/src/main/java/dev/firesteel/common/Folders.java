package dev.firesteel.common;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/** Makes and deletes folders. Failures are thrown as {@link UncheckedIOException}. */
public final class Folders {
  private Folders() {}

  /** Makes a folder with a new name that only its owner can enter, and the parent if need be. */
  public static Path createPrivate(Path parent, String prefix) {
    try {
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      // Files.createTempDirectory does the same, but starts SecureRandom to do it.
      return Files.createDirectory(
          parent.resolve(prefix + Entropy.hex(8)),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot make a folder in " + parent + ": " + e, e);
    }
  }

  /** Deletes a file or a folder, if it is there. Links are deleted, never followed. */
  public static void deleteRecursively(Path root) {
    try {
      Files.walkFileTree(root, new Deleter());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot delete " + root + ": " + e, e);
    }
  }

  private static final class Deleter extends SimpleFileVisitor<Path> {
    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
      Files.deleteIfExists(file);
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
      if (failure instanceof NoSuchFileException) {
        return FileVisitResult.CONTINUE;
      }
      throw failure;
    }

    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure)
        throws IOException {
      if (failure != null) {
        return visitFileFailed(folder, failure);
      }
      Files.deleteIfExists(folder);
      return FileVisitResult.CONTINUE;
    }
  }
}
