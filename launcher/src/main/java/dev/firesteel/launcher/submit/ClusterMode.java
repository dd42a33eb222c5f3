package dev.firesteel.launcher.submit;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ClusterSubmitter;
import dev.firesteel.core.cluster.Submission;
import dev.firesteel.core.data.artifacts.Features;
import dev.firesteel.core.data.io.FileSystems;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkException;

/** Hands a program, or a question about one, to the cluster manager that is to run its driver. */
final class ClusterMode {
  private ClusterMode() {}

  static int run(CommandLine command, Settings settings) {
    if (command.has(Flag.KILL) && command.has(Flag.STATUS)) {
      throw new Refusal("Give --kill or --status, not both.");
    }
    String master = settings.raw(Flag.MASTER.key()).orElseThrow();
    ClusterSubmitter submitter = submitterFor(master, command);
    try {
      if (command.has(Flag.KILL)) {
        return submitter.kill(master, command.last(Flag.KILL).orElseThrow(), settings);
      }
      if (command.has(Flag.STATUS)) {
        return submitter.status(master, command.last(Flag.STATUS).orElseThrow(), settings);
      }
      Submission submission = describe(Program.of(command), settings);
      if (command.has(Flag.VERBOSE)) {
        SparkSubmit.printPlan(submission.mainClass(), submission.settings());
      }
      return submitter.submit(submission);
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    } catch (Exception e) {
      if (e instanceof SparkException) { // It is thrown undeclared.
        throw new Refusal(String.valueOf(e.getMessage()));
      }
      throw e;
    }
  }

  /** A file need not be on this host: a Worker opens it on its own. */
  static Submission describe(Program program, Settings settings) {
    Optional<String> resource = program.jar().map(LocalFiles::toUri);
    String mainClass = program.mainClass(copyForManifest(program, settings));
    List<String> jars = urisOf(Flag.JARS, settings);
    // A standalone cluster takes no uploads and Kubernetes small ones, so there the packages are
    // fetched where the driver runs.
    if (!settings.raw(Flag.MASTER.key()).orElseThrow().matches("(spark|k8s)://.*")) {
      Application.packages(settings).forEach(jar -> jars.add(LocalFiles.toUris(List.of(jar))));
    }
    resource.ifPresent(jars::add);
    Settings complete =
        settings
            .with(Flag.JARS.key(), String.join(",", jars))
            .with(Flag.FILES.key(), String.join(",", urisOf(Flag.FILES, settings)))
            .with(Flag.ARCHIVES.key(), LocalFiles.archiveUris(settings, false))
            .with(Flag.NAME.key(), settings.raw(Flag.NAME.key()).orElse(mainClass));
    return new Submission(
        settings.raw(Flag.MASTER.key()).orElseThrow(),
        mainClass,
        resource.orElse(""),
        program.arguments(),
        complete);
  }

  private static Optional<Path> copyForManifest(Program program, Settings settings) {
    return program
        .jar()
        .filter(jar -> program.namedClass().isEmpty())
        .map(jar -> LocalFiles.locate(Downloads.localize(jar, settings)))
        .filter(Files::exists);
  }

  private static List<String> urisOf(Flag flag, Settings settings) {
    List<String> uris = new ArrayList<>();
    for (String name : settings.get(Setting.list(flag.key()))) {
      List<Path> matches =
          FileSystems.isRemote(name) || name.startsWith("local:")
              ? List.of()
              : LocalFiles.matches(name);
      uris.add(matches.isEmpty() ? LocalFiles.toUri(name) : LocalFiles.toUris(matches));
    }
    return uris;
  }

  private static ClusterSubmitter submitterFor(String master, CommandLine command) {
    for (ClusterSubmitter submitter : Features.providers(ClusterSubmitter.class)) {
      if (submitter.accepts(master)) {
        return submitter;
      }
    }
    throw new Refusal(
        command.has(Flag.KILL) || command.has(Flag.STATUS)
            ? "--kill and --status need the cluster: --master spark://host:port."
            : "Cluster deploy mode is not compatible with master \""
                + master
                + "\". Use client mode, or a master such as spark://host:port.");
  }
}
