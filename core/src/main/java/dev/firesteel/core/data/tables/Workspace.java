package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.Reservation;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.task.TaskScope;

/** What one task's operators work with. */
record Workspace(
    RecordSerializer serializer, MemoryManager memory, ScratchSpace scratch, TaskScope task) {
  /** Less than this is never worth a file, so it is used without asking. */
  static final long TRIFLE_BYTES = 32 << 10;

  /** The memory that the task can count on, whatever other tasks do. */
  long assuredBytes() {
    return Math.max(TRIFLE_BYTES, memory.taskFloor());
  }

  GroupStorage groupStorage() {
    return new GroupStorage(this);
  }

  Reservation reserve() {
    return memory.reserveFor(task);
  }

  /** What to reserve for a table of this size, so that it need not ask again at once. */
  static long withHeadroom(long bytes) {
    return bytes + Math.max(bytes / 8, TRIFLE_BYTES);
  }
}
