package dev.firesteel.core.cluster.jvm;

import static dev.firesteel.core.env.TaskResources.EXECUTOR_CORES;
import static dev.firesteel.core.env.TaskResources.EXECUTOR_MEMORY;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorCommand;
import dev.firesteel.core.env.TaskResources;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;

/**
 * What an application's settings ask of each executor's JVM. Settings with which none could work
 * are refused by a {@link SparkException}, undeclared.
 *
 * @param classPath goes before the engine's
 */
public record ExecutorJvm(
    List<String> javaOptions,
    List<String> classPath,
    String libraryPath,
    Map<String, String> environment) {
  private static final int SMALLEST_HEAP_MIB = 32;
  private static final String ENVIRONMENT_PREFIX = "spark.executorEnv.";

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

  public static ExecutorJvm of(Settings settings) {
    String classPath = settings.get(CLASS_PATH);
    return new ExecutorJvm(
        JvmCommand.join(options(settings, DEFAULT_JAVA_OPTIONS), options(settings, JAVA_OPTIONS)),
        classPath.isEmpty() ? List.of() : List.of(classPath.split(File.pathSeparator)),
        settings.get(LIBRARY_PATH),
        settings.withPrefix(ENVIRONMENT_PREFIX));
  }

  /** The fewest that an executor may have. */
  public static int cores(Settings settings) {
    int cores =
        settings.get(EXECUTOR_CORES).orElse((int) Math.ceil(settings.get(TaskResources.TASK_CPUS)));
    TaskResources.checkResourcesPerTask(settings, cores);
    return cores;
  }

  public static int heapMiB(Settings settings) {
    long heap = ByteUnit.MiB.fromBytes(settings.get(EXECUTOR_MEMORY));
    if (heap < SMALLEST_HEAP_MIB) {
      throw refusal(
          EXECUTOR_MEMORY
              + " is too small for an executor. Give at least "
              + SMALLEST_HEAP_MIB
              + "m.");
    }
    return (int) Math.min(Integer.MAX_VALUE, heap);
  }

  /** The command has the user's options alone. Add {@link DefaultFlags#forExecutor} to it. */
  public JvmCommand command(ExecutorCommand executor, List<String> engineClassPath) {
    List<String> options = new ArrayList<>();
    for (String option : javaOptions) {
      options.add(
          option
              .replace("{{APP_ID}}", executor.appId())
              .replace("{{EXECUTOR_ID}}", executor.executorId()));
    }
    return new JvmCommand(
        options,
        JvmCommand.join(classPath, engineClassPath),
        libraryPath,
        environment,
        ExecutorCommand.MAIN_CLASS,
        executor.arguments());
  }

  private static List<String> options(Settings settings, Setting<String> setting) {
    List<String> options = JavaOptions.split(settings.get(setting));
    for (String option : options) {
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
    }
    return options;
  }

  private static RuntimeException refusal(String message) {
    return ExceptionUtils.asRuntimeException(new SparkException(message));
  }
}
