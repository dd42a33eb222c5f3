package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** The companion of {@link SparkEnv}. */
public final class SparkEnv$ {
  public static final SparkEnv$ MODULE$ = new SparkEnv$();

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /**
   * Spark's helper {@code Utils} makes one of these as it loads. Under Spark that is before there
   * is a SparkEnv. Given one, it reads settings whose declarations need {@code Utils}, and fails.
   */
  private static final String EXPECTS_NONE = "org.apache.spark.util.SparkUncaughtExceptionHandler";

  private SparkEnv$() {}

  public @Nullable SparkEnv get() {
    return STACK.getCallerClass().getName().equals(EXPECTS_NONE) ? null : SparkEnv.get();
  }
}
