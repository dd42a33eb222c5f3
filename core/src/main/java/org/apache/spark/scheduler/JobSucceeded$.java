package org.apache.spark.scheduler;

/** A job succeeded. Java programs know Scala's singleton as {@code JobSucceeded$.MODULE$}. */
public final class JobSucceeded$ implements JobResult {
  public static final JobSucceeded$ MODULE$ = new JobSucceeded$();

  private JobSucceeded$() {}

  @Override
  public String toString() {
    return "JobSucceeded";
  }
}
