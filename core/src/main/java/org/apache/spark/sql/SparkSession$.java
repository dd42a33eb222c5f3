package org.apache.spark.sql;

import scala.Option;

/** The companion of {@link SparkSession}. */
public final class SparkSession$ {
  public static final SparkSession$ MODULE$ = new SparkSession$();

  private SparkSession$() {}

  public SparkSession.Builder builder() {
    return SparkSession.builder();
  }

  public Option<SparkSession> getActiveSession() {
    return SparkSession.getActiveSession();
  }

  public Option<SparkSession> getDefaultSession() {
    return SparkSession.getDefaultSession();
  }

  public SparkSession active() {
    return SparkSession.active();
  }

  /** There is nothing to clear: a session stops being active when its context stops. */
  public void clearActiveSession() {}

  /** As {@link #clearActiveSession}. */
  public void clearDefaultSession() {}
}
