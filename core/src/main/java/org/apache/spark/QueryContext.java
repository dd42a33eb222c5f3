package org.apache.spark;

/**
 * The place in a query that an error is about. It is in the signatures of {@link SparkException}.
 */
public interface QueryContext {
  String summary();
}
