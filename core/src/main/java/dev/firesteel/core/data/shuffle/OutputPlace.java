package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.storage.BlockServerId;

/** Where map output is kept. */
public sealed interface OutputPlace {
  /** An executor's id or a file's path, which names the place to the driver. */
  String holder();

  /** In the heap or on the disk of the executor that made it, or of one that took it over. */
  record OnExecutor(BlockServerId server) implements OutputPlace {
    @Override
    public String holder() {
      return server.executorId();
    }

    @Override
    public String toString() {
      return server.toString();
    }
  }

  /** In a {@link FallbackFile}, which every executor can read. */
  record InFile(String path) implements OutputPlace {
    @Override
    public String holder() {
      return path;
    }

    @Override
    public String toString() {
      return "the fallback file " + path;
    }
  }
}
