package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.memory.SpillFile;
import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.task.TaskScope;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Where one task keeps the groups that memory does not hold. They may outlive the task, in a cache
 * for one, and from then on this does not refer to it.
 */
final class GroupStorage {
  final RecordSerializer serializer;
  final ScratchSpace scratch;
  private final long slotShare;
  private volatile @Nullable TaskScope task;

  GroupStorage(Workspace workspace) {
    this.serializer = workspace.serializer();
    this.scratch = workspace.scratch();
    this.slotShare = workspace.memory().slotShare();
    this.task = workspace.task();
  }

  /** A group of this size stays in memory, whatever else is there. */
  long assuredBytes() {
    return Math.max(Workspace.TRIFLE_BYTES, slotShare / 4);
  }

  long mostBytes() {
    return Math.max(Workspace.TRIFLE_BYTES, slotShare / 4 * 3);
  }

  /** Reads records that may hold groups of any size. */
  RecordReader newReader(InputStream source) {
    return serializer.newReader(
        source, () -> new GroupBuilder(this, bytes -> bytes <= assuredBytes()));
  }

  /** The file is deleted once {@code owner} is unreachable. */
  SpillFile newFile(Object owner) {
    TaskScope running = task;
    if (running != null) {
      running.closeOnCompletion(() -> task = null);
    }
    return scratch.newFileOwnedBy(owner);
  }

  void countSpilled(long bytes) {
    TaskScope running = task;
    if (running != null) {
      running.counters().diskSpilledBytes += bytes;
    }
  }

  void throwIfKilled() {
    TaskScope running = task;
    if (running != null) {
      running.throwIfKilled();
    }
  }
}
