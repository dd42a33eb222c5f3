package org.apache.spark.api.java.function;

import java.io.Serializable;

/** Turns a record into a double. */
@FunctionalInterface
public interface DoubleFunction<T> extends Serializable {
  double call(T t) throws Exception;
}
