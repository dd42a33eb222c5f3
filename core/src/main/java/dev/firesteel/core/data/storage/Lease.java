package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.memory.Holding;
import dev.firesteel.core.data.task.TaskScope;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * What a reader has of a partition, given back at the last record or at the task's end, whichever
 * is first.
 */
final class Lease implements Runnable, AutoCloseable {
  private final AtomicBoolean ended = new AtomicBoolean();
  private final TaskScope task;
  private @Nullable Holding pinned;
  private @Nullable InputStream stream;

  Lease(@Nullable Holding holding, @Nullable InputStream stream, TaskScope task) {
    this.task = task;
    this.pinned = holding;
    this.stream = stream;
    if (holding != null) {
      holding.pin();
    }
  }

  @Override
  public void run() {
    close();
    task.closedEarly(this);
  }

  @Override
  public void close() {
    if (ended.getAndSet(true)) {
      return;
    }
    if (pinned != null) {
      pinned.unpin();
      pinned = null;
    }
    if (stream != null) {
      try {
        stream.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      stream = null;
    }
  }
}
