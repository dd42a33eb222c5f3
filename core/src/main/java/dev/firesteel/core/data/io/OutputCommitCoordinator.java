package dev.firesteel.core.data.io;

import java.io.IOException;

/**
 * Publishes a save's files, on the driver. A job's result names one attempt for each partition, so
 * tasks ask for no permission, and an attempt that lost or wakes late can publish nothing.
 */
public interface OutputCommitCoordinator {
  /** Renames each winning file into place. */
  static OutputCommitCoordinator standard() {
    return new RenamingCoordinator();
  }

  /**
   * Moves the file of a partition's winning attempt into place. It is called once for each
   * partition, after all of them have succeeded. If it throws, the whole save is undone.
   */
  void commit(FileSystem fileSystem, FileStatus staged, String target) throws IOException;
}
