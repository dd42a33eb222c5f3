package dev.firesteel.deploy.worker;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorCommand;
import dev.firesteel.core.memory.ScratchSpace;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.jvm.ClassDataArchive;
import dev.firesteel.deploy.jvm.InheritedClassPath;
import dev.firesteel.deploy.jvm.JvmFlags;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverSettings;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.LaunchOptions;
import dev.firesteel.deploy.protocol.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The command lines and environments of a Worker's JVMs. No shell ever sees them. */
final class ChildJvms {
  /**
   * @param input for its stdin, where secrets go
   */
  record Child(ProcessBuilder builder, String input) {}

  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private final String host;
  private final MasterAddresses masters;
  private final Settings settings;
  private final SecurityManager security;
  private final List<String> classPath;
  private final ClassDataArchive archive;

  ChildJvms(
      String host,
      MasterAddresses masters,
      Path workFolder,
      Settings settings,
      SecurityManager security) {
    this.host = host;
    this.masters = masters;
    this.settings = settings;
    this.security = security;
    this.classPath =
        InheritedClassPath.of(Thread.currentThread().getContextClassLoader(), workFolder);
    this.archive = new ClassDataArchive(classPath, settings);
  }

  /**
   * @param classList where the JVM may list the classes that it loads, for {@link #learnFrom}
   * @param pagesUrl the Worker's, for links to the executor's logs
   */
  Child executor(
      ExecutorSpec spec, List<Path> scratchFolders, Path classList, Optional<String> pagesUrl) {
    LaunchOptions launch = spec.launch();
    String appId = spec.id().ownerId();
    String executorId = Integer.toString(spec.id().number());
    Resources resources = spec.resources();
    ProcessBuilder builder = builder(launch.environment(), launch.libraryPath(), scratchFolders);
    if (pagesUrl.isPresent()) {
      String page =
          pagesUrl.get() + "/logPage/?appId=" + appId + "&executorId=" + executorId + "&logType=";
      builder.environment().put("SPARK_LOG_URL_STDOUT", page + "stdout");
      builder.environment().put("SPARK_LOG_URL_STDERR", page + "stderr");
    }
    String usersOptions = usersOptions(launch, builder.environment());
    List<String> command = new ArrayList<>(List.of(JvmFlags.javaProgram()));
    command.addAll(JvmFlags.forExecutor(resources, usersOptions));
    if (launch.classPath().isEmpty()) {
      command.addAll(archive.flags(resources.memoryMiB(), usersOptions, classList));
    }
    for (String option : launch.javaOptions()) {
      command.add(option.replace("{{APP_ID}}", appId).replace("{{EXECUTOR_ID}}", executorId));
    }
    command.addAll(List.of("-cp", classPathAfter(launch.classPath()), ExecutorCommand.MAIN_CLASS));
    command.addAll(
        new ExecutorCommand(
                launch.driver(),
                appId,
                executorId,
                host,
                resources.cores(),
                launch.rpcFactory(),
                resources.addresses())
            .arguments());
    return new Child(builder.command(command), security.applicationSecret(appId));
  }

  /** Copies the driver's jar into its folder. */
  Child driver(DriverSpec spec, Path folder, ScratchSpace scratch) throws IOException {
    DriverDescription description = spec.description();
    Settings submitted = Settings.of(description.settings());
    Map<String, String> complete =
        new DriverPreparation(spec, folder, scratch).settings(host, masters, settings);
    List<String> command = new ArrayList<>(List.of(JvmFlags.javaProgram(), "-XX:-UsePerfData"));
    command.addAll(DriverSettings.javaOptions(submitted));
    String extraClassPath = submitted.get(DriverSettings.CLASS_PATH);
    command.addAll(
        List.of(
            "-cp", classPathAfter(extraClassPath.isEmpty() ? List.of() : List.of(extraClassPath))));
    command.addAll(
        List.of(DriverWrapper.class.getName(), spec.id().ownerId(), description.mainClass()));
    ProcessBuilder builder =
        builder(
            description.environment(),
            submitted.get(DriverSettings.LIBRARY_PATH),
            scratch.folders());
    String secret = security.isAuthenticationEnabled() ? security.credentials().secret() : "";
    return new Child(
        builder.command(command),
        new DriverWrapper.Handover(secret, complete, description.arguments()).toLine());
  }

  /** For when an executor has ended. */
  void learnFrom(Path classList) {
    archive.buildInBackground(classList);
  }

  private String classPathAfter(List<String> front) {
    List<String> entries = new ArrayList<>(front);
    entries.addAll(classPath);
    return String.join(File.pathSeparator, entries);
  }

  private static ProcessBuilder builder(
      Map<String, String> variables, String libraryPath, List<Path> scratchFolders) {
    ProcessBuilder builder = new ProcessBuilder();
    Map<String, String> environment = builder.environment();
    // The Worker may have been given the cluster's secret as -D in a variable.
    for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
      if (variable.getValue().contains(SecurityManager.SECRET.key())) {
        environment.remove(variable.getKey());
      }
    }
    environment.putAll(variables);
    if (!libraryPath.isEmpty()) {
      environment.merge(
          "LD_LIBRARY_PATH", libraryPath, (old, extra) -> extra + File.pathSeparator + old);
    }
    StringJoiner folders = new StringJoiner(",");
    for (Path folder : scratchFolders) {
      folders.add(folder.toString());
    }
    environment.put("SPARK_LOCAL_DIRS", folders.toString());
    return builder;
  }

  private static String usersOptions(LaunchOptions launch, Map<String, String> environment) {
    List<String> options = new ArrayList<>(launch.javaOptions());
    for (String variable : OPTION_VARIABLES) {
      options.add(environment.getOrDefault(variable, ""));
    }
    return String.join(" ", options);
  }
}
