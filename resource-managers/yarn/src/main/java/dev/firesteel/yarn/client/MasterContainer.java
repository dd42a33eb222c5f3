package dev.firesteel.yarn.client;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.Submission;
import dev.firesteel.core.cluster.jvm.JavaOptions;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.hadoop.security.Logins;
import dev.firesteel.yarn.launch.ApplicationPlan;
import dev.firesteel.yarn.launch.ContainerLaunch;
import dev.firesteel.yarn.launch.ContainerSize;
import dev.firesteel.yarn.launch.Handover;
import dev.firesteel.yarn.launch.LocalizedFile;
import dev.firesteel.yarn.master.ApplicationMaster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Resource;

/** Describes an application and its first container to the ResourceManager. */
final class MasterContainer {
  /**
   * For a JVM that mostly waits, and whose virtual memory a NodeManager counts. With one processor
   * it picks the serial collector itself, unless an option from anywhere names another.
   */
  private static final List<String> FLAGS =
      List.of(
          "-XX:ActiveProcessorCount=1",
          "-XX:TieredStopAtLevel=1",
          "-XX:CompressedClassSpaceSize=32m",
          "-XX:+ExitOnOutOfMemoryError",
          "-XX:+DisplayVMOutputToStderr",
          "-XX:-UsePerfData");

  static final Setting<String> QUEUE =
      Setting.string("spark.yarn.queue", "default").describedAs("The application's YARN queue.");
  static final Setting<List<String>> TAGS =
      Setting.list("spark.yarn.tags").describedAs("The application's tags in YARN.");
  static final Setting<Optional<Integer>> MAX_ATTEMPTS =
      Setting.optionalInteger("spark.yarn.maxAppAttempts")
          .atLeast(1)
          .describedAs(
              "How often YARN may start the ApplicationMaster; by default the cluster's limit.");
  static final Setting<String> JAVA_OPTIONS =
      Setting.string("spark.yarn.am.extraJavaOptions", "")
          .describedAs("Options for the ApplicationMaster's JVM, quoted as in a shell.");

  private final Settings settings;
  private final Optional<Submission> submission;
  private final ContainerSize size;
  private final List<LocalizedFile> ownFiles = new ArrayList<>();

  /** There is a submission in cluster mode. */
  MasterContainer(Settings settings, Optional<Submission> submission) {
    this.settings = settings;
    this.submission = submission;
    size =
        submission.isPresent()
            ? ContainerSize.ofDriver(settings)
            : ContainerSize.ofClientModeMaster(settings);
  }

  /** Throws if this container or an executor's would be too large for the cluster. */
  void describe(ApplicationSubmissionContext context, Resource largest) {
    ContainerSize.ofExecutor(settings).within(largest);
    context.setResource(size.within(largest));
    context.setApplicationName(settings.raw("spark.app.name").orElse("Firesteel"));
    context.setApplicationType("FIRESTEEL");
    context.setQueue(settings.get(QUEUE));
    context.setApplicationTags(Set.copyOf(settings.get(TAGS)));
    settings.get(MAX_ATTEMPTS).ifPresent(context::setMaxAppAttempts);
  }

  ContainerLaunchContext stage(
      StagingFolder staging, String user, String secret, Credentials tokens) throws IOException {
    // A mistake in these shows before the long upload.
    List<String> jars = submission.isPresent() ? stageJars(staging, submission.get()) : List.of();
    Shipment shipment = new Shipment(staging, settings, submission.isPresent());
    Optional<ApplicationPlan.Program> program =
        submission.map(
            given ->
                new ApplicationPlan.Program(
                    given.mainClass(), given.arguments(), jars, shipment.contextFiles()));
    ownFiles.addAll(shipment.files());
    ApplicationPlan plan =
        new ApplicationPlan(
            user,
            ApplicationPlan.travelling(settings),
            staging.toDelete(),
            shipment.files(),
            shipment.classPath(),
            program);
    JvmCommand jvm =
        new JvmCommand(
            javaOptions(),
            shipment.classPath(),
            "",
            ContainerLaunch.checkNames(plan.masterVariables()),
            ApplicationMaster.class.getName(),
            List.of());
    return ContainerLaunch.of(
        jvm, user, ownFiles, new Handover.ToMaster(secret, keytab(), plan), tokens);
  }

  private byte[] keytab() throws IOException {
    Optional<Path> file = submission.flatMap(given -> Logins.keytab(Logins.ofSubmitter(settings)));
    return file.isPresent() ? Files.readAllBytes(file.get()) : new byte[0];
  }

  /** Only the driver's container gets these. It serves them to executors, as on any cluster. */
  private List<String> stageJars(StagingFolder staging, Submission given) throws IOException {
    List<String> paths = new ArrayList<>();
    for (String entry : settings.get(Setting.list("spark.jars"))) {
      FileSource source = FileSource.parse("spark.jars", entry);
      if (source.isOnEveryNode()) {
        paths.add(source.path().toUri().getPath());
      } else {
        for (LocalizedFile file : staging.add(source, "__spark_app__/", false)) {
          ownFiles.add(file);
          paths.add(file.link());
        }
      }
    }
    if (!given.resource().isEmpty()) {
      Collections.rotate(paths, 1);
    }
    return paths;
  }

  private List<String> javaOptions() {
    int heap =
        submission.isPresent() ? ContainerSize.MASTER_BESIDE_DRIVER_HEAP_MIB : size.heapMiB();
    List<String> options = new ArrayList<>(List.of("-Xmx" + heap + "m"));
    options.addAll(FLAGS);
    options.addAll(JavaOptions.split(settings.get(JAVA_OPTIONS)));
    return options;
  }
}
