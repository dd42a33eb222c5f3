package dev.firesteel.deploy.client;

import static dev.firesteel.core.env.TaskResources.EXECUTOR_CORES;
import static dev.firesteel.core.env.TaskResources.EXECUTOR_MEMORY;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.env.CustomResources;
import dev.firesteel.core.env.CustomResources.Component;
import dev.firesteel.core.env.JavaOptions;
import dev.firesteel.core.env.TaskResources;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.LaunchOptions;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnv;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;

/** The executors that an application's settings ask for. Refuses settings that cannot work. */
public final class ExecutorSettings {
  private static final long MIB = 1 << 20;
  private static final int SMALLEST_HEAP_MIB = 32;
  private static final String ENVIRONMENT_PREFIX = "spark.executorEnv.";

  static final Setting<Optional<Integer>> MAX_CORES =
      Setting.optionalInteger("spark.cores.max")
          .atLeast(1)
          .describedAs("The most cores that the application takes from a cluster.");
  static final Setting<String> DEFAULT_JAVA_OPTIONS =
      Setting.string("spark.executor.defaultJavaOptions", "")
          .describedAs("JVM options that go before spark.executor.extraJavaOptions.");
  static final Setting<String> JAVA_OPTIONS =
      Setting.string("spark.executor.extraJavaOptions", "")
          .describedAs(
              "Options for executors' JVMs, quoted as in a shell. {{APP_ID}} and {{EXECUTOR_ID}}"
                  + " are filled in. -Xmx and -Dspark.* are refused.");
  static final Setting<String> CLASS_PATH =
      Setting.string("spark.executor.extraClassPath", "")
          .describedAs("Goes at the front of executors' class path; the files are not shipped.");
  static final Setting<String> LIBRARY_PATH =
      Setting.string("spark.executor.extraLibraryPath", "")
          .describedAs("Goes at the front of executors' LD_LIBRARY_PATH.");
  static final Setting<Optional<String>> ENVIRONMENT =
      Setting.optionalString(ENVIRONMENT_PREFIX + "<NAME>")
          .describedAs("An environment variable for executors.");

  private final Settings settings;
  private final Demand smallest;
  private final List<String> javaOptions = new ArrayList<>();

  private ExecutorSettings(Settings settings) {
    this.settings = settings;
    int cores =
        settings.get(EXECUTOR_CORES).orElse((int) Math.ceil(settings.get(TaskResources.TASK_CPUS)));
    TaskResources.checkResourcesPerTask(settings, cores);
    int memoryMiB = (int) Math.min(Integer.MAX_VALUE, settings.get(EXECUTOR_MEMORY) / MIB);
    if (memoryMiB < SMALLEST_HEAP_MIB) {
      throw refusal(
          EXECUTOR_MEMORY
              + " is too small for an executor. Give at least "
              + SMALLEST_HEAP_MIB
              + "m.");
    }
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
    addJavaOptions(DEFAULT_JAVA_OPTIONS);
    addJavaOptions(JAVA_OPTIONS);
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
    String classPath = settings.get(CLASS_PATH);
    return new LaunchOptions(
        driver,
        settings.get(RpcEnv.FACTORY),
        javaOptions,
        classPath.isEmpty() ? List.of() : List.of(classPath.split(File.pathSeparator)),
        settings.get(LIBRARY_PATH),
        settings.withPrefix(ENVIRONMENT_PREFIX));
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

  private void addJavaOptions(Setting<String> setting) {
    for (String option : JavaOptions.split(settings.get(setting))) {
      if (option.startsWith("-Xmx") || option.startsWith("-XX:MaxHeapSize")) {
        throw refusal(
            setting + " cannot set the heap's size. Set " + EXECUTOR_MEMORY + " instead.");
      }
      if (option.startsWith("-Dspark.")) {
        throw refusal(
            setting
                + " cannot hold -Dspark.* options, since executors get their settings from the"
                + " driver. Use SparkConf or --conf instead.");
      }
      javaOptions.add(option);
    }
  }

  private static RuntimeException refusal(String message) {
    return ExceptionUtils.asRuntimeException(new SparkException(message));
  }
}
