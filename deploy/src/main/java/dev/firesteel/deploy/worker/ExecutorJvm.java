package dev.firesteel.deploy.worker;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorCommand;
import dev.firesteel.deploy.jvm.ClassDataArchive;
import dev.firesteel.deploy.jvm.InheritedClassPath;
import dev.firesteel.deploy.jvm.JvmFlags;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.LaunchOptions;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The command line and the environment of an executor's JVM. No shell ever sees them. */
final class ExecutorJvm {
  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private final String host;
  private final List<String> classPath;
  private final ClassDataArchive archive;

  ExecutorJvm(String host, Path workFolder, Settings settings) {
    this.host = host;
    this.classPath =
        InheritedClassPath.of(Thread.currentThread().getContextClassLoader(), workFolder);
    this.archive = new ClassDataArchive(classPath, settings);
  }

  /**
   * @param classList where the JVM may list the classes that it loads, for {@link #learnFrom}
   */
  ProcessBuilder describeProcess(ExecutorSpec spec, List<Path> scratchFolders, Path classList) {
    LaunchOptions launch = spec.launch();
    String appId = spec.id().applicationId();
    String executorId = Integer.toString(spec.id().number());
    ProcessBuilder builder = new ProcessBuilder();
    adjust(builder.environment(), launch, scratchFolders);
    String usersOptions = usersOptions(launch, builder.environment());

    List<String> command = new ArrayList<>(List.of(JvmFlags.javaProgram()));
    command.addAll(JvmFlags.forExecutor(spec.resources(), usersOptions));
    if (launch.classPath().isEmpty()) {
      command.addAll(archive.flags(spec.resources().memoryMiB(), usersOptions, classList));
    }
    for (String option : launch.javaOptions()) {
      command.add(option.replace("{{APP_ID}}", appId).replace("{{EXECUTOR_ID}}", executorId));
    }
    List<String> entries = new ArrayList<>(launch.classPath());
    entries.addAll(classPath);
    command.addAll(
        List.of("-cp", String.join(File.pathSeparator, entries), ExecutorCommand.MAIN_CLASS));
    int cores = spec.resources().cores();
    command.addAll(
        new ExecutorCommand(launch.driver(), appId, executorId, host, cores, launch.rpcFactory())
            .arguments());
    return builder.command(command);
  }

  /** For when the process has ended. */
  void learnFrom(Path classList) {
    archive.buildInBackground(classList);
  }

  private static void adjust(
      Map<String, String> environment, LaunchOptions launch, List<Path> scratchFolders) {
    // The Worker may have been given the cluster's secret as -D in a variable.
    for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
      if (variable.getValue().contains(SecurityManager.SECRET.key())) {
        environment.remove(variable.getKey());
      }
    }
    environment.putAll(launch.environment());
    if (!launch.libraryPath().isEmpty()) {
      environment.merge(
          "LD_LIBRARY_PATH",
          launch.libraryPath(),
          (old, extra) -> extra + File.pathSeparator + old);
    }
    StringJoiner folders = new StringJoiner(",");
    for (Path folder : scratchFolders) {
      folders.add(folder.toString());
    }
    environment.put("SPARK_LOCAL_DIRS", folders.toString());
  }

  private static String usersOptions(LaunchOptions launch, Map<String, String> environment) {
    List<String> options = new ArrayList<>(launch.javaOptions());
    for (String variable : OPTION_VARIABLES) {
      options.add(environment.getOrDefault(variable, ""));
    }
    return String.join(" ", options);
  }
}
