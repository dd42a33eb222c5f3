package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A store of files and folders. The driver picks one for each path, and it travels to the tasks.
 *
 * <p>Every method but {@link #qualify} takes qualified paths, such as {@code file:/data/q 1.txt}.
 * They are literal: nothing in them is escaped or expanded.
 */
public interface FileSystem extends Serializable {
  /** A range of a file, and the hosts that store it. */
  record Block(long start, long end, List<String> hosts) {}

  /** Returns the absolute form of a user's path, with its scheme and without a trailing slash. */
  String qualify(String path);

  /** Describes a file or folder, if there is one. */
  Optional<FileStatus> status(String path) throws IOException;

  /** Returns the folder's entries whose names are wanted, in any order. */
  List<FileStatus> list(String folder, Predicate<String> wantedName) throws IOException;

  /** Returns a file's blocks, or none if every host is as near to it as any other. */
  default List<Block> blocks(InputFile file) throws IOException {
    return List.of();
  }

  /** Whether a file's version may differ from the listed one only because each host has a copy. */
  default boolean isThisHostsCopy(InputFile file) throws IOException {
    return false;
  }

  /**
   * Reads a file from an offset on, without buffering.
   *
   * @throws NoSuchFileException if it is missing
   */
  InputStream open(String file, long offset) throws IOException;

  /**
   * Writes a new file, without buffering.
   *
   * @throws NoSuchFileException if its folder is missing: a late writer must not bring one back
   */
  OutputStream create(String file) throws IOException;

  /** The same, with exactly these permissions, where the file system has any. */
  OutputStream create(String file, Set<PosixFilePermission> permissions) throws IOException;

  /**
   * Makes a folder, and any missing parents. Of several callers exactly one succeeds, on local
   * disks and on HDFS.
   *
   * @throws FileAlreadyExistsException if the path is taken
   */
  void createFolder(String folder) throws IOException;

  /** Renames a file to a path that is free. */
  void move(String from, String to) throws IOException;

  /** Deletes a file, or a folder with all that it holds, if it exists. */
  void delete(String path) throws IOException;

  /** Returns the path of an entry in a folder. */
  static String child(String folder, String name) {
    return folder.endsWith("/") ? folder + name : folder + "/" + name;
  }
}
