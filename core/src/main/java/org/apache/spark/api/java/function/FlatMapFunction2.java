package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;

/** Turns two inputs into any number of records. */
@FunctionalInterface
public interface FlatMapFunction2<T1, T2, R> extends Serializable {
  Iterator<R> call(T1 t1, T2 t2) throws Exception;
}
