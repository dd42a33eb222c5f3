package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;

/** Turns a record into any number of records. */
@FunctionalInterface
public interface FlatMapFunction<T, R> extends Serializable {
  Iterator<R> call(T t) throws Exception;
}
