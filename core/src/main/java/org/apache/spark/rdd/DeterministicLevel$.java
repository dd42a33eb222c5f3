package org.apache.spark.rdd;

import scala.Enumeration;

/** Whether an RDD says that it gives the same records again. The engine checks that for itself. */
public final class DeterministicLevel$ extends Enumeration {
  private static final long serialVersionUID = 1L;

  public static final DeterministicLevel$ MODULE$ = new DeterministicLevel$();

  private final Value determinate = Value("DETERMINATE");
  private final Value unordered = Value("UNORDERED");
  private final Value indeterminate = Value("INDETERMINATE");

  private DeterministicLevel$() {}

  public Value DETERMINATE() {
    return determinate;
  }

  public Value UNORDERED() {
    return unordered;
  }

  public Value INDETERMINATE() {
    return indeterminate;
  }
}
