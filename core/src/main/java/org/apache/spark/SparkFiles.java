package org.apache.spark;

import java.io.File;

/** Finds the files that were added with {@code addFile}. */
public final class SparkFiles {
  private SparkFiles() {}

  /** The absolute path of an added file. */
  public static String get(String filename) {
    return new File(getRootDirectory(), filename).getAbsolutePath();
  }

  /** The folder of added files: the running task's, or on the driver the oldest live context's. */
  public static String getRootDirectory() {
    SparkEnv env = SparkEnv.get();
    if (env == null) {
      throw new IllegalStateException("SparkFiles needs a running task or a live SparkContext.");
    }
    return env.filesRoot().toString();
  }
}
