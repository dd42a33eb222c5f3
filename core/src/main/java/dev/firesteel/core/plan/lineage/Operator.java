package dev.firesteel.core.plan.lineage;

import java.io.Serializable;
import java.util.Iterator;

/** Computes one partition of a dataset, on an executor. */
public interface Operator<T> extends Serializable {
  Iterator<T> compute(Computation computation) throws Exception;

  /** Whether its records may hold objects that a reader refills, given whether its inputs' may. */
  default boolean mayReuseRecords(boolean inputsMay) {
    return inputsMay;
  }
}
