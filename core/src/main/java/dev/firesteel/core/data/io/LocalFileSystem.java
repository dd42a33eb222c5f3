package dev.firesteel.core.data.io;

import dev.firesteel.core.data.io.FileStatus.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The files of this machine, under the scheme {@code file:}. */
final class LocalFileSystem implements FileSystem {
  static final String SCHEME = "file:";

  private static final long serialVersionUID = 1L;
  private static final int DELETE_PASSES = 100;

  /** A file's times come from a coarser clock than the listing's. */
  private static final long CLOCK_TICK_MILLIS = 20;

  private final boolean onOneHost;

  /**
   * @param onOneHost whether the driver and the executors are known to run on one machine
   */
  LocalFileSystem(boolean onOneHost) {
    this.onOneHost = onOneHost;
  }

  @Override
  public String qualify(String path) {
    return SCHEME + toPath(withoutScheme(path)).toAbsolutePath().normalize();
  }

  @Override
  public Optional<FileStatus> status(String path) throws IOException {
    return status(local(path));
  }

  @Override
  public List<FileStatus> list(String folder, Predicate<String> wantedName) throws IOException {
    List<FileStatus> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(local(folder))) {
      for (Path entry : entries) {
        if (!wantedName.test(entry.getFileName().toString())) {
          continue;
        }
        if (!toPath(entry.toString()).equals(entry)) {
          throw new IOException(unrepresentable(entry.toString()));
        }
        status(entry).ifPresent(found::add);
      }
    } catch (AccessDeniedException e) {
      throw explained(e);
    }
    return found;
  }

  /** Unlike the time of modification, that of the last change cannot be carried over or reset. */
  @Override
  public boolean isThisHostsCopy(InputFile file) throws IOException {
    if (onOneHost) {
      return false;
    }
    FileTime changed = (FileTime) Files.getAttribute(local(file.path()), "unix:ctime");
    return changed.toMillis() < file.listedAtMillis() - CLOCK_TICK_MILLIS;
  }

  @Override
  public InputStream open(String file, long offset) throws IOException {
    try {
      SeekableByteChannel channel = Files.newByteChannel(local(file));
      return Channels.newInputStream(channel.position(offset));
    } catch (AccessDeniedException e) {
      throw explained(e);
    }
  }

  @Override
  public OutputStream create(String file) throws IOException {
    try {
      return Files.newOutputStream(local(file), StandardOpenOption.CREATE_NEW);
    } catch (AccessDeniedException e) {
      throw explained(e);
    }
  }

  @Override
  public OutputStream create(String file, Set<PosixFilePermission> permissions) throws IOException {
    Path path = local(file);
    if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return create(file);
    }
    try {
      Files.createFile(path, PosixFilePermissions.asFileAttribute(permissions));
    } catch (AccessDeniedException e) {
      throw explained(e);
    }
    try {
      Files.setPosixFilePermissions(path, permissions);
    } catch (FileSystemException unsupportedByMount) {
      // It only gives back what the umask took.
    }
    return Files.newOutputStream(path, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public void createFolder(String folder) throws IOException {
    Path path = local(folder);
    try {
      createParents(path);
      Files.createDirectory(path);
    } catch (AccessDeniedException e) {
      throw explained(e);
    }
  }

  @Override
  public void move(String from, String to) throws IOException {
    Files.move(local(from), local(to));
  }

  @Override
  public void delete(String path) throws IOException {
    // An attempt that was given up may still add its file while the folder is being emptied.
    for (int pass = 1; ; pass++) {
      try {
        deleteTree(local(path));
        return;
      } catch (DirectoryNotEmptyException e) {
        if (pass == DELETE_PASSES) {
          throw e;
        }
      }
    }
  }

  private static void deleteTree(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) {
          deleteTree(entry);
        }
      }
    }
    Files.deleteIfExists(path);
  }

  private static void createParents(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent == null || Files.isDirectory(parent)) {
      return;
    }
    try {
      Files.createDirectories(parent);
    } catch (FileAlreadyExistsException e) {
      throw new IOException(e.getFile() + " is a file, not a folder", e);
    }
  }

  private static Optional<FileStatus> status(Path path) throws IOException {
    BasicFileAttributes attributes;
    try {
      attributes = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      return Files.isSymbolicLink(path)
          ? Optional.of(new FileStatus(SCHEME + path, Kind.OTHER, 0))
          : Optional.empty();
    } catch (AccessDeniedException e) {
      throw explained(e);
    } catch (FileSystemException e) {
      Path parent = path.getParent();
      if (parent != null && !Files.isDirectory(parent)) {
        return Optional.empty();
      }
      throw e;
    }
    Kind kind =
        attributes.isDirectory() ? Kind.FOLDER : attributes.isOther() ? Kind.OTHER : Kind.FILE;
    long version = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
    return Optional.of(
        new FileStatus(
            SCHEME + path, kind, attributes.size(), FileStatus.DEFAULT_BLOCK_BYTES, version));
  }

  private static String withoutScheme(String path) {
    if (!path.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return path;
    }
    String rest = path.substring(SCHEME.length());
    if (rest.startsWith("//localhost/")) {
      return rest.substring("//localhost".length());
    }
    if (rest.startsWith("//") && !rest.startsWith("///")) {
      throw new IllegalArgumentException(
          "The path "
              + path
              + " names a host, since two slashes follow 'file:'. Write file:///folder/name, or"
              + " leave the scheme out.");
    }
    return rest;
  }

  private static Path local(String qualified) {
    return toPath(qualified.substring(SCHEME.length()));
  }

  private static Path toPath(String path) {
    try {
      return Path.of(path);
    } catch (InvalidPathException e) {
      throw new IllegalArgumentException(unrepresentable(path), e);
    }
  }

  private static String unrepresentable(String path) {
    return "The name "
        + path
        + " is not valid in this process's encoding for file names. Run under a locale that fits"
        + " it, such as LC_ALL=C.UTF-8, or rename the file.";
  }

  /** The JDK's own message is the bare path. */
  private static AccessDeniedException explained(AccessDeniedException denied) {
    return new AccessDeniedException(
        denied.getFile(), null, "permission denied to user " + System.getProperty("user.name"));
  }
}
