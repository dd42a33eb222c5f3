package dev.firesteel.core.data.memory;

import dev.firesteel.core.data.task.TaskCounters;
import dev.firesteel.core.data.task.TaskScope;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A task that a test kills and ends by hand. */
public final class FakeTask implements TaskScope, AutoCloseable {
  private final long taskId;
  private final TaskCounters counters = new TaskCounters();
  private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();
  private volatile Supplier<RuntimeException> stopWith;
  private volatile boolean completed;

  public FakeTask() {
    this(0);
  }

  public FakeTask(long taskId) {
    this.taskId = taskId;
  }

  public void kill() {
    stopWith = () -> new CancellationException("killed");
  }

  @Override
  public long taskId() {
    return taskId;
  }

  @Override
  public TaskCounters counters() {
    return counters;
  }

  @Override
  public void throwIfKilled() {
    if (stopWith != null) {
      throw stopWith.get();
    }
  }

  @Override
  public void inputLost(Supplier<RuntimeException> failure) {
    stopWith = failure;
  }

  @Override
  public void closeOnCompletion(AutoCloseable resource) {
    resources.push(resource);
  }

  @Override
  public boolean isCompleted() {
    return completed;
  }

  @Override
  public void close() {
    completed = true;
    AutoCloseable resource = resources.poll();
    if (resource != null) {
      try (FakeTask rest = this) {
        resource.close();
      } catch (Exception e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
    }
  }
}
