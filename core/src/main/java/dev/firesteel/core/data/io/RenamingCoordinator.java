package dev.firesteel.core.data.io;

import java.io.IOException;
import java.util.Optional;

/** Commits a file by renaming it, once the driver sees it as its task left it. */
final class RenamingCoordinator implements OutputCommitCoordinator {
  @Override
  public void commit(FileSystem fileSystem, FileStatus staged, String target) throws IOException {
    Optional<FileStatus> found = fileSystem.status(staged.path());
    if (found.isEmpty() || found.get().size() != staged.size()) {
      throw new IOException(
          "Cannot commit "
              + target
              + ": the file that its task wrote, "
              + staged.path()
              + ", is gone or has changed. Save to a folder that the driver and the executors"
              + " share, and that nothing else writes to.");
    }
    fileSystem.move(staged.path(), target);
  }
}
