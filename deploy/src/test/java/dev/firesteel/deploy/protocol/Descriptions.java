package dev.firesteel.deploy.protocol;

import dev.firesteel.rpc.RpcAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applications and executors for the state machines' tests. */
public final class Descriptions {
  public static final LaunchOptions LAUNCH =
      new LaunchOptions(new RpcAddress("driver", 1), "netty", List.of(), List.of(), "", Map.of());

  private Descriptions() {}

  /** As with {@code spark.executor.cores} set. */
  public static ApplicationDescription sized(int cores, int memoryMiB, int maxCores) {
    return new ApplicationDescription(
        "sized",
        "user",
        new Demand(cores, memoryMiB, Map.of()),
        false,
        Optional.of(maxCores),
        LAUNCH);
  }

  /** As with {@code spark.executor.cores} unset. */
  public static ApplicationDescription greedy(int taskCpus, Optional<Integer> maxCores) {
    return new ApplicationDescription(
        "greedy", "user", new Demand(taskCpus, 1024, Map.of()), true, maxCores, LAUNCH);
  }

  public static ExecutorSpec executor(int number, int cores, int memoryMiB) {
    return new ExecutorSpec(
        new ProcessId("app", number), new Resources(cores, memoryMiB), "sized", "user", LAUNCH);
  }

  public static WorkerDescription worker(String id, Resources offered) {
    return new WorkerDescription(id, new RpcAddress(id, 1), Optional.empty(), offered);
  }

  public static DriverDescription driver(Map<String, String> settings) {
    return new DriverDescription("/app.jar", "Main", List.of("x"), settings, Map.of());
  }
}
