package dev.firesteel.deploy.worker;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ExecutorCommand;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.core.cluster.jvm.DriverWrapper;
import dev.firesteel.core.cluster.jvm.InheritedClassPath;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.jvm.ClassDataArchive;
import dev.firesteel.deploy.jvm.JvmFlags;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.LaunchOptions;
import dev.firesteel.deploy.protocol.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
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
    ExecutorCommand executor =
        new ExecutorCommand(
            launch.driver(),
            appId,
            executorId,
            host,
            resources.cores(),
            launch.rpcFactory(),
            resources.addresses());
    JvmCommand jvm = launch.jvm().command(executor, classPath);
    if (pagesUrl.isPresent()) {
      String page =
          pagesUrl.get() + "/logPage/?appId=" + appId + "&executorId=" + executorId + "&logType=";
      jvm =
          jvm.withVariables(
              Map.of(
                  "SPARK_LOG_URL_STDOUT",
                  page + "stdout",
                  "SPARK_LOG_URL_STDERR",
                  page + "stderr"));
    }
    String usersOptions = jvm.allOptions(inheritedVariables());
    if (launch.classPath().isEmpty()) {
      jvm = jvm.withFlags(archive.flags(resources.memoryMiB(), usersOptions, classList));
    }
    jvm = jvm.withFlags(JvmFlags.forExecutor(resources, usersOptions));
    return new Child(builder(jvm, scratchFolders), security.applicationSecret(appId));
  }

  /** Copies the driver's jar into its folder. */
  Child driver(DriverSpec spec, Path folder, ScratchSpace scratch) throws IOException {
    DriverDescription description = spec.description();
    Settings submitted = Settings.of(description.settings());
    Map<String, String> complete =
        new DriverPreparation(spec, folder, scratch).settings(host, masters, settings);
    JvmCommand jvm =
        DriverJvm.command(submitted, classPath, spec.id().ownerId(), description.mainClass())
            .withVariables(description.environment());
    String secret = security.isAuthenticationEnabled() ? security.credentials().secret() : "";
    return new Child(
        builder(jvm, scratch.folders()),
        new DriverWrapper.Handover(secret, complete, description.arguments()).toLine());
  }

  /** For when an executor has ended. */
  void learnFrom(Path classList) {
    archive.buildInBackground(classList);
  }

  private static ProcessBuilder builder(JvmCommand jvm, List<Path> scratchFolders) {
    ProcessBuilder builder = jvm.toProcessBuilder();
    builder.environment().keySet().retainAll(jvm.variables(inheritedVariables()).keySet());
    StringJoiner folders = new StringJoiner(",");
    for (Path folder : scratchFolders) {
      folders.add(folder.toString());
    }
    builder.environment().put("SPARK_LOCAL_DIRS", folders.toString());
    return builder;
  }

  /** The Worker may have been given the cluster's secret as -D in a variable. */
  private static Map<String, String> inheritedVariables() {
    Map<String, String> variables = new HashMap<>();
    for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
      if (!variable.getValue().contains(SecurityManager.SECRET.key())) {
        variables.put(variable.getKey(), variable.getValue());
      }
    }
    return variables;
  }
}
