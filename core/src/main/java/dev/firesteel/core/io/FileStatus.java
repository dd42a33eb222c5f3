package dev.firesteel.core.io;

import java.io.Serializable;

/** A file or folder as it was when it was listed. The path is qualified. */
public record FileStatus(String path, boolean isFolder, long size) implements Serializable {
  /** The path's last part. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
