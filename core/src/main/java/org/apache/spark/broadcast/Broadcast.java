package org.apache.spark.broadcast;

import java.io.Serializable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;

/** A read-only value that reaches each executor once, however many tasks use it. */
public abstract class Broadcast<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long id;
  private boolean destroyed;

  protected Broadcast(long id) {
    this.id = id;
  }

  public long id() {
    return id;
  }

  /** The value. Tasks see it as it was when it was broadcast, and must not change it. */
  public T value() {
    assertValid();
    return getValue();
  }

  public abstract T getValue();

  public void unpersist() {
    unpersist(false);
  }

  /** Drops the executors' copies. A later task fetches the value again. */
  public void unpersist(boolean blocking) {
    assertValid();
    doUnpersist(blocking);
  }

  public void destroy() {
    destroy(false);
  }

  /** Drops every copy, for good. */
  public void destroy(boolean blocking) {
    assertValid();
    doDestroy(blocking);
    destroyed = true;
  }

  protected abstract void doUnpersist(boolean blocking);

  protected abstract void doDestroy(boolean blocking);

  protected void assertValid() {
    if (destroyed) {
      throw ExceptionUtils.asRuntimeException(
          new SparkException(
              "Attempted to use "
                  + this
                  + " after it was destroyed. Use unpersist() for a value that is needed again."));
    }
  }

  @Override
  public String toString() {
    return "Broadcast(" + id + ")";
  }
}
