package org.apache.spark;

import dev.firesteel.core.cluster.CoarseGrainedExecutorBackend;
import dev.firesteel.core.executor.RunningTask;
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
    RunningTask task = RunningTask.current();
    if (task != null) {
      return task.filesRoot().toString();
    }
    SparkContext context = LiveContexts.oldest();
    String root =
        context != null
            ? context.artifacts().filesRoot().toString()
            : System.getProperty(CoarseGrainedExecutorBackend.FILES_ROOT_PROPERTY);
    if (root == null) {
      throw new IllegalStateException("SparkFiles needs a running task or a live SparkContext.");
    }
    return root;
  }
}
