package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.memory.SpillFile;
import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.task.TaskScope;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Where one task keeps the groups that memory does not hold. They may outlive the task, in a cache
 * for one, so this does not keep the task alive, nor the task this.
 */
final class GroupStorage {
  final RecordSerializer serializer;
  final ScratchSpace scratch;
  private final long slotShare;
  private final WeakReference<TaskScope> task;

  GroupStorage(Workspace workspace) {
    this.serializer = workspace.serializer();
    this.scratch = workspace.scratch();
    this.slotShare = workspace.memory().slotShare();
    this.task = new WeakReference<>(workspace.task());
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

    return scratch.newFileOwnedBy(owner);
  }

  private @Nullable TaskScope runningTask() {
    TaskScope known = task.get();
    return known == null || known.isCompleted() ? null : known;
  }

  void countSpilled(long bytes) {
    TaskScope running = runningTask();
    if (running != null) {
      running.counters().diskSpilledBytes += bytes;
    }
  }

  void throwIfKilled() {
    TaskScope running = runningTask();
    if (running != null) {
      running.throwIfKilled();
    }
  }
}
