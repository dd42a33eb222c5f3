package dev.firesteel.yarn.launch;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import org.apache.hadoop.yarn.api.records.Resource;

/**
 * What a container asks of YARN: a heap, the memory that a JVM needs beside it, and cores.
 *
 * @param role who runs in it, for errors
 * @param prefix of the settings that size it
 */
public record ContainerSize(String role, String prefix, int heapMiB, long overheadMiB, int cores) {
  /** In cluster mode the ApplicationMaster runs beside the driver, in the driver's container. */
  public static final int MASTER_BESIDE_DRIVER_HEAP_MIB = 128;

  private static final int MASTER_BESIDE_DRIVER_MIB = 256;
  private static final long LEAST_OVERHEAD_MIB = 384;
  private static final double OVERHEAD_FACTOR = 0.1;
  private static final String OVERHEAD =
      " on YARN beyond its heap. 0 stands for a share of the heap, and at least 384m.";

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
  static final Setting<Long> MASTER_MEMORY =
      Setting.size("spark.yarn.am.memory", "512m", ByteUnit.MiB)
          .atLeast(64 << 20)
          .describedAs("The ApplicationMaster's heap in client mode.");
  static final Setting<Long> MASTER_OVERHEAD =
      Setting.size("spark.yarn.am.memoryOverhead", "0", ByteUnit.MiB)
          .describedAs("A client-mode ApplicationMaster's memory" + OVERHEAD);
  static final Setting<Integer> MASTER_CORES =
      Setting.integer("spark.yarn.am.cores", 1)
          .atLeast(1)
          .describedAs("The ApplicationMaster's cores in client mode.");

  public static ContainerSize ofExecutor(Settings settings) {
    int heap = ExecutorJvm.heapMiB(settings);
    return new ContainerSize(
        "An executor",
        "spark.executor",
        heap,
        overhead(heap, settings.get(EXECUTOR_OVERHEAD), settings.get(EXECUTOR_FACTOR)),
        ExecutorJvm.cores(settings));
  }

  public static ContainerSize ofDriver(Settings settings) {
    int heap = mebibytes(settings.get(DriverJvm.MEMORY));
    return new ContainerSize(
        "The driver",
        "spark.driver",
        heap,
        overhead(heap, settings.get(DRIVER_OVERHEAD), settings.get(DRIVER_FACTOR))
            + MASTER_BESIDE_DRIVER_MIB,
        settings.get(DriverJvm.CORES));
  }

  public static ContainerSize ofClientModeMaster(Settings settings) {
    int heap = mebibytes(settings.get(MASTER_MEMORY));
    return new ContainerSize(
        "The ApplicationMaster",
        "spark.yarn.am",
        heap,
        overhead(heap, settings.get(MASTER_OVERHEAD), OVERHEAD_FACTOR),
        settings.get(MASTER_CORES));
  }

  /** The request, unless it is above the largest container that the cluster gives. */
  public Resource within(Resource maximum) {
    if (heapMiB + overheadMiB > maximum.getMemorySize()) {
      throw new IllegalArgumentException(
          ("%s needs %d MiB of heap and %d MiB of overhead, but this cluster's containers have at most"
                  + " %d MiB. Lower %s.memory, or raise yarn.scheduler.maximum-allocation-mb.")
              .formatted(role, heapMiB, overheadMiB, maximum.getMemorySize(), prefix));
    }
    if (cores > maximum.getVirtualCores()) {
      throw new IllegalArgumentException(
          ("%s needs %d cores, but this cluster's containers have at most %d."
                  + " Lower %s.cores, or raise yarn.scheduler.maximum-allocation-vcores.")
              .formatted(role, cores, maximum.getVirtualCores(), prefix));
    }
    return Resource.newInstance(heapMiB + overheadMiB, cores);
  }

  /**
   * A JVM reserves 1 GiB of addresses for classes, which a NodeManager counts as virtual memory.
   * Their metadata would outgrow the whole overhead long before it filled a third of it.
   */
  public String classSpaceFlag() {
    return "-XX:CompressedClassSpaceSize="
        + Math.min(1024, Math.max(LEAST_OVERHEAD_MIB, overheadMiB) / 3)
        + "m";
  }

  private static long overhead(int heapMiB, long givenBytes, double factor) {
    return givenBytes > 0
        ? mebibytes(givenBytes)
        : Math.max(LEAST_OVERHEAD_MIB, (int) (heapMiB * factor));
  }

  private static int mebibytes(long bytes) {
    return (int) Math.min(Integer.MAX_VALUE, ByteUnit.MiB.fromBytes(bytes));
  }
}
