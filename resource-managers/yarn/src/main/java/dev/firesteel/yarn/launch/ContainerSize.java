package dev.firesteel.yarn.launch;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import dev.firesteel.core.cluster.jvm.JvmMemory;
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

  static final Setting<Long> MASTER_MEMORY =
      Setting.size("spark.yarn.am.memory", "512m", ByteUnit.MiB)
          .atLeast(64 << 20)
          .describedAs("The ApplicationMaster's heap in client mode.");
  static final Setting<Long> MASTER_OVERHEAD =
      Setting.size("spark.yarn.am.memoryOverhead", "0", ByteUnit.MiB)
          .describedAs(
              "A client-mode ApplicationMaster's memory on YARN beyond its heap. 0 stands for a share of the heap, and at least 384m.");
  static final Setting<Integer> MASTER_CORES =
      Setting.integer("spark.yarn.am.cores", 1)
          .atLeast(1)
          .describedAs("The ApplicationMaster's cores in client mode.");

  public static ContainerSize ofExecutor(Settings settings) {
    JvmMemory memory = JvmMemory.ofExecutor(settings);
    return new ContainerSize(
        "An executor",
        "spark.executor",
        memory.heapMiB(),
        memory.overheadMiB(),
        ExecutorJvm.cores(settings));
  }

  public static ContainerSize ofDriver(Settings settings) {
    JvmMemory memory = JvmMemory.ofDriver(settings);
    return new ContainerSize(
        "The driver",
        "spark.driver",
        memory.heapMiB(),
        memory.overheadMiB() + MASTER_BESIDE_DRIVER_MIB,
        settings.get(DriverJvm.CORES));
  }

  public static ContainerSize ofClientModeMaster(Settings settings) {
    JvmMemory memory =
        JvmMemory.ofBytes(settings.get(MASTER_MEMORY), settings.get(MASTER_OVERHEAD));
    return new ContainerSize(
        "The ApplicationMaster",
        "spark.yarn.am",
        memory.heapMiB(),
        memory.overheadMiB(),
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
        + Math.min(1024, Math.max(JvmMemory.LEAST_OVERHEAD_MIB, overheadMiB) / 3)
        + "m";
  }
}
