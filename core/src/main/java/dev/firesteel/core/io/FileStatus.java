package dev.firesteel.core.io;

import java.io.Serializable;

/** A file or folder as it was when it was listed. The path is qualified. */
public record FileStatus(String path, Kind kind, long size) implements Serializable {
  /** What is at a path, once links are followed. */
  public enum Kind {
    FILE,
    FOLDER,
    /** A pipe, a socket, a device, or a link to nothing. */
    OTHER
  }

  public boolean isFolder() {
    return kind == Kind.FOLDER;
  }

  /** The path's last part. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
