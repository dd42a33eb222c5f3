package dev.firesteel.core.executor;

import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * A broadcast. Only its name travels: a copy that arrives in a task binds to that task's executor.
 */
public final class BroadcastHandle<T> extends Broadcast<T> {
  private static final long serialVersionUID = 1L;

  /** The driver's side of a broadcast. */
  public interface Owner {
    void unpersist(String name, boolean blocking);

    void destroy(String name, boolean blocking);
  }

  private final String name;
  private transient @Nullable Owner owner;
  private transient @Nullable BroadcastCache cache;

  // Not volatile, since programs read it for every record. A box is immutable, so a race is
  // harmless.
  private transient BroadcastCache.@Nullable Box box;

  public BroadcastHandle(long id, String name, T value, Owner owner) {
    super(id);
    this.name = name;
    this.owner = owner;
    this.box = new BroadcastCache.Box(value);
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // It is what the constructor was given, or a copy.
  public T getValue() {
    BroadcastCache.Box known = box;
    if (known == null) {
      RunningTask task = RunningTask.current();
      BroadcastCache source = cache == null && task != null ? task.broadcasts() : cache;
      if (source == null) {
        throw new IllegalStateException(
            this
                + " is a deserialized copy, which only a task can read. On the driver, use the original.");
      }
      known = source.boxOf(name, id());
      box = known;
    }
    return (T) known.value();
  }

  @Override
  protected void doUnpersist(boolean blocking) {
    owner().unpersist(name, blocking);
  }

  @Override
  protected void doDestroy(boolean blocking) {
    owner().destroy(name, blocking);
    box = null;
  }

  private Owner owner() {
    if (owner == null) {
      throw new IllegalStateException(
          this + " can be unpersisted or destroyed only on the driver.");
    }
    return owner;
  }

  protected final Object writeReplace() {
    assertValid();
    return this;
  }

  // Binding now lets threads that the task starts read the value too.
  protected final Object readResolve() {
    RunningTask task = RunningTask.current();
    cache = task == null ? null : task.broadcasts();
    return this;
  }
}
