package dev.firesteel.core.plan.lineage;

import java.io.Serializable;
import java.util.Iterator;

/** Turns the records of one partition into others, on an executor. */
public interface PartitionFunction<T, U> extends Serializable {
  Iterator<U> apply(Iterator<T> records, Computation computation) throws Exception;
}
