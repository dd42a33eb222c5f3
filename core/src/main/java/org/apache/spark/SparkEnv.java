package org.apache.spark;

import dev.firesteel.core.executor.RunningTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a program may ask about the process that it runs in. The engine's services are in {@link
 * dev.firesteel.core.env.SparkEnv}.
 */
public final class SparkEnv {
  private final String executorId;
  private final Supplier<SparkConf> conf;

  private SparkEnv(String executorId, Supplier<SparkConf> conf) {
    this.executorId = executorId;
    this.conf = conf;
  }

  /** The running task's, or on the driver the oldest live context's, or else null. */
  public static @Nullable SparkEnv get() {
    RunningTask task = RunningTask.current();
    if (task != null) {
      return new SparkEnv(task.executorId(), task::conf);
    }
    SparkContext context = LiveContexts.oldest();
    return context == null
        ? null
        : new SparkEnv(dev.firesteel.core.env.SparkEnv.DRIVER_ID, context::getConf);
  }

  /** {@code driver} on the driver, and for the tasks of a local master. */
  public String executorId() {
    return executorId;
  }

  /** A copy of the application's settings. */
  public SparkConf conf() {
    return conf.get();
  }
}
