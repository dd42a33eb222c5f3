package dev.firesteel.deploy.client;

import static dev.firesteel.core.env.TaskResources.EXECUTOR_CORES;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import dev.firesteel.core.env.CustomResources;
import dev.firesteel.core.env.CustomResources.Component;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.LaunchOptions;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnv;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;

/** The executors that an application's settings ask for. Refuses settings that cannot work. */
public final class ExecutorSettings {

  static final Setting<Optional<Integer>> MAX_CORES =
      Setting.optionalInteger("spark.cores.max")
          .atLeast(1)
          .describedAs("The most cores that the application takes from a cluster.");

  private final Settings settings;
  private final Demand smallest;
  private final ExecutorJvm jvm;

  private ExecutorSettings(Settings settings) {
    this.settings = settings;
    int cores = ExecutorJvm.cores(settings);
    int memoryMiB = ExecutorJvm.heapMiB(settings);
    smallest = new Demand(cores, memoryMiB, CustomResources.amounts(settings, Component.EXECUTOR));
    int maxCores = settings.get(MAX_CORES).orElse(cores);
    if (maxCores < cores) {
      throw refusal(
          MAX_CORES
              + " is "
              + maxCores
              + ", but one executor needs "
              + cores
              + " cores. Raise it, or lower spark.executor.cores or spark.task.cpus.");
    }
    jvm = ExecutorJvm.of(settings);
  }

  /** Throws a {@link SparkException}, undeclared, if no executor could work that way. */
  public static ExecutorSettings of(Settings settings) {
    return new ExecutorSettings(settings);
  }

  /** What a Worker must have to run one of them. */
  public Demand smallestExecutor() {
    return smallest;
  }

  public LaunchOptions launchOptions(RpcAddress driver) {
    return new LaunchOptions(
        driver,
        settings.get(RpcEnv.FACTORY),
        jvm.javaOptions(),
        jvm.classPath(),
        jvm.libraryPath(),
        jvm.environment());
  }

  ApplicationDescription describe(String name, RpcAddress driver) {
    return new ApplicationDescription(
        name,
        System.getenv().getOrDefault("SPARK_USER", System.getProperty("user.name")),
        smallest,
        settings.get(EXECUTOR_CORES).isEmpty(),
        settings.get(MAX_CORES),
        launchOptions(driver));
  }

  private static RuntimeException refusal(String message) {
    return ExceptionUtils.asRuntimeException(new SparkException(message));
  }
}
