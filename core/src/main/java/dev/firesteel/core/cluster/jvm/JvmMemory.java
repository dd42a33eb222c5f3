package dev.firesteel.core.cluster.jvm;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;

/** What a JVM asks of a cluster that enforces limits: a heap, and the memory needed beside it. */
public record JvmMemory(int heapMiB, long overheadMiB) {
  public static final long LEAST_OVERHEAD_MIB = 384;

  private static final double OVERHEAD_FACTOR = 0.1;
  private static final String OVERHEAD =
      " on YARN or Kubernetes beyond its heap. 0 stands for a share of the heap, and at least 384m.";

  static final Setting<Long> EXECUTOR_OVERHEAD =
      Setting.size("spark.executor.memoryOverhead", "0", ByteUnit.MiB)
          .alsoNamed("spark.yarn.executor.memoryOverhead")
          .describedAs("An executor's memory" + OVERHEAD);
  static final Setting<Double> EXECUTOR_FACTOR =
      Setting.decimal("spark.executor.memoryOverheadFactor", OVERHEAD_FACTOR)
          .describedAs("The share of the heap that spark.executor.memoryOverhead is by default.");
  static final Setting<Long> DRIVER_OVERHEAD =
      Setting.size("spark.driver.memoryOverhead", "0", ByteUnit.MiB)
          .alsoNamed("spark.yarn.driver.memoryOverhead")
          .describedAs("A cluster-mode driver's memory" + OVERHEAD);
  static final Setting<Double> DRIVER_FACTOR =
      Setting.decimal("spark.driver.memoryOverheadFactor", OVERHEAD_FACTOR)
          .describedAs("The share of the heap that spark.driver.memoryOverhead is by default.");

  public static JvmMemory ofExecutor(Settings settings) {
    return of(
        ExecutorJvm.heapMiB(settings),
        settings.get(EXECUTOR_OVERHEAD),
        settings.get(EXECUTOR_FACTOR));
  }

  public static JvmMemory ofDriver(Settings settings) {
    return of(
        mebibytes(settings.get(DriverJvm.MEMORY)),
        settings.get(DRIVER_OVERHEAD),
        settings.get(DRIVER_FACTOR));
  }

  /** For a JVM of the manager's own. An overhead of 0 stands for the default. */
  public static JvmMemory ofBytes(long heap, long overhead) {
    return of(mebibytes(heap), overhead, OVERHEAD_FACTOR);
  }

  public long totalMiB() {
    return heapMiB + overheadMiB;
  }

  private static JvmMemory of(int heapMiB, long overheadBytes, double factor) {
    return new JvmMemory(
        heapMiB,
        overheadBytes > 0
            ? mebibytes(overheadBytes)
            : Math.max(LEAST_OVERHEAD_MIB, (int) (heapMiB * factor)));
  }

  private static int mebibytes(long bytes) {
    return (int) Math.min(Integer.MAX_VALUE, ByteUnit.MiB.fromBytes(bytes));
  }
}
