package dev.firesteel.deploy.protocol;

import dev.firesteel.rpc.RpcAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applications and executors for the state machines' tests. */
public final class Descriptions {
  private static final LaunchOptions LAUNCH =
      new LaunchOptions(new RpcAddress("driver", 1), "netty", List.of(), List.of(), "", Map.of());

  private Descriptions() {}

  /** As with {@code spark.executor.cores} set. */
  public static ApplicationDescription sized(int cores, int memoryMiB, int maxCores) {
    return new ApplicationDescription(
        "sized", new Resources(cores, memoryMiB), false, Optional.of(maxCores), LAUNCH);
  }

  /** As with {@code spark.executor.cores} unset. */
  public static ApplicationDescription greedy(int taskCpus, Optional<Integer> maxCores) {
    return new ApplicationDescription(
        "greedy", new Resources(taskCpus, 1024), true, maxCores, LAUNCH);
  }

  public static ExecutorSpec executor(int number, int cores, int memoryMiB) {
    return new ExecutorSpec(new ExecutorId("app", number), new Resources(cores, memoryMiB), LAUNCH);
  }
}
