package org.apache.spark.util;

import dev.firesteel.core.executor.RunningTask;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A value that tasks add to and the driver reads. Each task gets an empty copy, which is merged
 * into the original once if the task succeeds.
 */
public abstract class AccumulatorV2<IN, OUT> implements Serializable {
  private static final long serialVersionUID = 1L;

  private enum Role {
    UNREGISTERED,
    ORIGINAL,
    BOUND_FOR_TASK,
    IN_TASK
  }

  private Role role = Role.UNREGISTERED;
  private long contextToken;
  private long id;
  private @Nullable String name;

  public abstract boolean isZero();

  public abstract AccumulatorV2<IN, OUT> copy();

  public abstract void reset();

  public abstract void add(IN v);

  public abstract void merge(AccumulatorV2<IN, OUT> other);

  public abstract OUT value();

  public AccumulatorV2<IN, OUT> copyAndReset() {
    AccumulatorV2<IN, OUT> copy = copy();
    copy.reset();
    return copy;
  }

  public final boolean isRegistered() {
    return role != Role.UNREGISTERED;
  }

  public final long id() {
    requireRegistered();
    return id;
  }

  public final Option<String> name() {
    requireRegistered();
    return Option.apply(name);
  }

  /** For the engine: programs call {@code SparkContext.register}. */
  public final void assignIdentity(long contextToken, long id, @Nullable String name) {
    if (isRegistered()) {
      throw new IllegalStateException("Cannot register an Accumulator twice.");
    }
    this.role = Role.ORIGINAL;
    this.contextToken = contextToken;
    this.id = id;
    this.name = name;
  }

  /** For the engine: tells the contexts of a JVM apart. */
  public final long contextToken() {
    return contextToken;
  }

  private void requireRegistered() {
    if (!isRegistered()) {
      throw new IllegalStateException(
          "This accumulator is not registered. Pass it to SparkContext.register first.");
    }
  }

  protected final Object writeReplace() {
    if (role == Role.UNREGISTERED && RunningTask.current() == null) {
      throw new UnsupportedOperationException(
          "An accumulator must be registered before it is sent to executors. Pass it to SparkContext.register.");
    }
    if (role != Role.ORIGINAL) {
      return this;
    }
    AccumulatorV2<IN, OUT> empty = copyAndReset();
    if (empty == this || !empty.isZero()) {
      throw new IllegalStateException(
          "copyAndReset() of "
              + getClass().getName()
              + " must return a new accumulator whose isZero() is true.");
    }
    empty.role = Role.BOUND_FOR_TASK;
    empty.contextToken = contextToken;
    empty.id = id;
    empty.name = name;
    return empty;
  }

  protected final Object readResolve() {
    RunningTask task = RunningTask.current();
    if (role == Role.BOUND_FOR_TASK && task != null) {
      role = Role.IN_TASK;
      task.track(this);
    }
    return this;
  }

  @Override
  public String toString() {
    String kind = getClass().getSimpleName();
    return isRegistered()
        ? kind + "(id: " + id + ", name: " + name() + ", value: " + value() + ")"
        : "Un-registered Accumulator: " + kind;
  }
}
