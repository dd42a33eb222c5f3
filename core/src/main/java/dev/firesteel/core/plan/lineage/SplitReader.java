package dev.firesteel.core.plan.lineage;

import java.io.Serializable;
import java.util.Iterator;

/** Reads the records of one split of a source, on an executor. */
public interface SplitReader<S, T> extends Serializable {
  Iterator<T> read(S split, Computation computation) throws Exception;

  /** Whether it may refill a record's objects, in which case it joins the {@link ReusedRecords}. */
  default boolean mayReuseRecords() {
    return false;
  }
}
