package dev.firesteel.core.env;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;

/** What a task needs of its executor. */
public final class TaskResources {
  public static final Setting<Double> TASK_CPUS =
      Setting.decimal("spark.task.cpus", 1)
          .describedAs("How many of an executor's cores one task takes.");
  public static final Setting<Long> EXECUTOR_MEMORY =
      Setting.size("spark.executor.memory", "1g", ByteUnit.MiB)
          .describedAs("The heap of each executor's JVM.");
  public static final Setting<Optional<Integer>> EXECUTOR_CORES =
      Setting.optionalInteger("spark.executor.cores")
          .atLeast(1)
          .describedAs(
              "The cores of each executor. If unset, a Worker runs one executor with all its free cores.");

  private TaskResources() {}

  /** How many tasks an executor with so many cores runs at once. */
  public static int slots(Settings settings, int cores) {
    double cpus = settings.get(TASK_CPUS);
    if (!(cpus > 0)) {
      throw new IllegalArgumentException(
          TASK_CPUS.key() + " must be above 0, but is " + cpus + ".");
    }
    return (int) (cores / cpus);
  }

  /** Throws a {@code SparkException}, undeclared, if such an executor could never run a task. */
  public static void checkResourcesPerTask(Settings settings, int executorCores) {
    if (slots(settings, executorCores) < 1) {
      throw ExceptionUtils.asRuntimeException(
          new SparkException(
              "The number of cores per executor (="
                  + executorCores
                  + ") has to be >= the number of cpus per task = "
                  + settings.raw(TASK_CPUS.key()).orElse("1")
                  + ". Lower spark.task.cpus, or give executors more cores."));
    }
  }
}
