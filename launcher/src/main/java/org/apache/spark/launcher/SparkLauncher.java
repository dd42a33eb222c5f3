package org.apache.spark.launcher;

import static java.util.Objects.requireNonNull;

import dev.firesteel.launcher.handle.LaunchedApplication;
import dev.firesteel.launcher.handle.SubmitProcess;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a spark-submit command, and runs it as a child process. No shell sees the words. */
public class SparkLauncher {
  public static final String SPARK_MASTER = "spark.master";
  public static final String DEPLOY_MODE = "spark.submit.deployMode";
  public static final String DRIVER_MEMORY = "spark.driver.memory";
  public static final String DRIVER_EXTRA_CLASSPATH = "spark.driver.extraClassPath";
  public static final String DRIVER_DEFAULT_JAVA_OPTIONS = "spark.driver.defaultJavaOptions";
  public static final String DRIVER_EXTRA_JAVA_OPTIONS = "spark.driver.extraJavaOptions";
  public static final String DRIVER_EXTRA_LIBRARY_PATH = "spark.driver.extraLibraryPath";
  public static final String EXECUTOR_MEMORY = "spark.executor.memory";
  public static final String EXECUTOR_EXTRA_CLASSPATH = "spark.executor.extraClassPath";
  public static final String EXECUTOR_EXTRA_JAVA_OPTIONS = "spark.executor.extraJavaOptions";
  public static final String EXECUTOR_CORES = "spark.executor.cores";

  /** In place of a jar, for a main class that is already on the class path. */
  public static final String NO_RESOURCE = "spark-internal";

  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Map<String, String> fileLists = new LinkedHashMap<>();
  private final List<String> flags = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private @Nullable String appResource;
  private @Nullable File directory;
  private @Nullable String loggerName;
  private Redirect output = Redirect.PIPE;
  private Redirect error = Redirect.PIPE;
  private boolean mergesErrorIntoOutput;
  private boolean isVerbose;

  public SparkLauncher() {}

  /** The child gets these variables on top of this process's own. */
  public SparkLauncher(@Nullable Map<String, String> environment) {
    if (environment != null) {
      this.environment.putAll(environment);
    }
  }

  public SparkLauncher setJavaHome(String javaHome) {
    environment.put("JAVA_HOME", requireNonNull(javaHome, "javaHome"));
    return this;
  }

  /** The folder of Firesteel's distribution. The default is the variable SPARK_HOME. */
  public SparkLauncher setSparkHome(String sparkHome) {
    environment.put("SPARK_HOME", requireNonNull(sparkHome, "sparkHome"));
    return this;
  }

  public SparkLauncher directory(File directory) {
    this.directory = directory;
    return this;
  }

  /** Sends the child's standard error wherever its standard output goes. */
  public SparkLauncher redirectError() {
    mergesErrorIntoOutput = true;
    return this;
  }

  public SparkLauncher redirectError(Redirect to) {
    error = to;
    return this;
  }

  public SparkLauncher redirectError(File file) {
    return redirectError(Redirect.to(file));
  }

  public SparkLauncher redirectOutput(Redirect to) {
    output = to;
    return this;
  }

  public SparkLauncher redirectOutput(File file) {
    return redirectOutput(Redirect.to(file));
  }

  /** Names the slf4j logger that gets whatever output is not redirected elsewhere. */
  public SparkLauncher redirectToLog(String loggerName) {
    this.loggerName = loggerName;
    return this;
  }

  public SparkLauncher setPropertiesFile(String path) {
    return addSparkArg("--properties-file", path);
  }

  public SparkLauncher setConf(String key, String value) {
    if (!key.startsWith("spark.")) {
      throw new IllegalArgumentException("The key '" + key + "' must start with 'spark.'");
    }
    settings.put(key, requireNonNull(value, key));
    return this;
  }

  public SparkLauncher setAppName(String appName) {
    return addSparkArg("--name", appName);
  }

  public SparkLauncher setMaster(String master) {
    return addSparkArg("--master", master);
  }

  public SparkLauncher setDeployMode(String mode) {
    return addSparkArg("--deploy-mode", mode);
  }

  public SparkLauncher setAppResource(String resource) {
    appResource = requireNonNull(resource, "resource");
    return this;
  }

  public SparkLauncher setMainClass(String mainClass) {
    return addSparkArg("--class", mainClass);
  }

  /** Adds a flag that takes no value. */
  public SparkLauncher addSparkArg(String flag) {
    flags.add(requireNonNull(flag, "flag"));
    return this;
  }

  public SparkLauncher addSparkArg(String flag, String value) {
    requireNonNull(value, flag);
    String[] keyAndValue = value.split("=", 2);
    if ((flag.equals("--conf") || flag.equals("-c")) && keyAndValue.length == 2) {
      settings.put(keyAndValue[0], keyAndValue[1]);
    } else if (flag.equals("--jars") || flag.equals("--files")) {
      fileLists.put(flag, value);
    } else {
      flags.addAll(List.of(flag, value));
    }
    return this;
  }

  public SparkLauncher addAppArgs(String... args) {
    arguments.addAll(List.of(args));
    return this;
  }

  public SparkLauncher addJar(String jar) {
    return addToList("--jars", jar);
  }

  public SparkLauncher addFile(String file) {
    return addToList("--files", file);
  }

  public SparkLauncher setVerbose(boolean verbose) {
    isVerbose = verbose;
    return this;
  }

  /** Starts the process. The caller has to read any output that is not redirected. */
  public Process launch() throws IOException {
    Process process = toProcess().start();
    if (loggerName != null) {
      LaunchedApplication.logOutput(process, loggerName);
    }
    return process;
  }

  /** Starts the process and follows it. Output that is not redirected is logged. */
  public SparkAppHandle startApplication(SparkAppHandle.Listener... listeners) throws IOException {
    String logger = loggerName == null ? "org.apache.spark.launcher.app" : loggerName;
    return LaunchedApplication.start(toProcess(), logger, List.of(listeners));
  }

  private SparkLauncher addToList(String flag, String item) {
    fileLists.merge(flag, item, (list, last) -> list + "," + last);
    return this;
  }

  private SubmitProcess toProcess() {
    if (appResource == null) {
      throw new IllegalArgumentException(
          "Missing application resource. Call setAppResource with the jar.");
    }
    ProcessBuilder builder =
        new ProcessBuilder()
            .directory(directory)
            .redirectOutput(output)
            .redirectError(error)
            .redirectErrorStream(mergesErrorIntoOutput);
    builder.environment().putAll(environment);
    List<String> command =
        new ArrayList<>(List.of(script(builder.environment().get("SPARK_HOME"))));
    command.addAll(flags);
    fileLists.forEach((flag, value) -> command.addAll(List.of(flag, value)));
    if (isVerbose) {
      command.add("--verbose");
    }
    List<String> operands = new ArrayList<>(List.of(appResource));
    operands.addAll(arguments);
    return new SubmitProcess(builder.command(command), settings, operands);
  }

  private static String script(@Nullable String home) {
    if (home == null) {
      throw new IllegalStateException(
          "Spark home not found. Call setSparkHome, or set SPARK_HOME, with the folder of Firesteel's distribution.");
    }
    return Path.of(home, "bin", "spark-submit").toAbsolutePath().toString();
  }
}
