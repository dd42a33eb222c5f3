package dev.firesteel.core.lineage;

import java.io.Serializable;
import java.util.Iterator;

/** Computes one partition of a dataset, on an executor. */
public interface Operator<T> extends Serializable {
  Iterator<T> compute(Computation computation) throws Exception;
}
