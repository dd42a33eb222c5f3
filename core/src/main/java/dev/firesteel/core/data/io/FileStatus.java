package dev.firesteel.core.data.io;

import java.io.Serializable;

/**
 * A file or folder as it was when it was listed. The path is qualified.
 *
 * @param version changes when the file is written: its time of modification, or its ETag's hash
 */
public record FileStatus(String path, Kind kind, long size, long blockSize, long version)
    implements Serializable {
  /** The most that one task reads of a file that is not stored in blocks. */
  public static final long DEFAULT_BLOCK_BYTES = 32L << 20;

  static final long UNKNOWN_VERSION = 0;

  /** What is at a path, once links are followed. */
  public enum Kind {
    FILE,
    FOLDER,
    /** A pipe, a socket, a device, a link to nothing, or a stream of unknown length. */
    OTHER
  }

  public FileStatus(String path, Kind kind, long size) {
    this(path, kind, size, DEFAULT_BLOCK_BYTES, UNKNOWN_VERSION);
  }

  public boolean isFolder() {
    return kind == Kind.FOLDER;
  }

  /** The path's last part. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
