package dev.firesteel.yarn.master;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import dev.firesteel.core.cluster.jvm.DriverWrapper;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.yarn.launch.ApplicationMasterMessage;
import dev.firesteel.yarn.launch.ApplicationPlan;
import dev.firesteel.yarn.launch.ContainerLaunch;
import dev.firesteel.yarn.launch.ContainerSize;
import dev.firesteel.yarn.launch.Handover;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;

/**
 * A cluster-mode driver, as the ApplicationMaster's child. In a process of its own, a program that
 * calls {@code System.exit} or runs out of memory still gets a true final status.
 */
final class DriverProcess implements AutoCloseable {
  private static final int STOP_WAIT_SECONDS = 10;
  private static final int LONGEST_DIAGNOSTICS = 16_000;

  private final Process process;

  DriverProcess(
      Handover.ToMaster handover, ApplicationAttemptId attempt, String host, RpcAddress master)
      throws IOException {
    ApplicationPlan plan = handover.plan();
    ApplicationPlan.Program program = plan.program().orElseThrow();
    Map<String, String> settings = new HashMap<>(plan.settings());
    settings.put(
        ApplicationMasterMessage.APPLICATION_ID.key(), attempt.getApplicationId().toString());
    settings.put(ApplicationMasterMessage.ADDRESS.key(), master.toString());
    settings.put("spark.app.attempt.id", Integer.toString(attempt.getAttemptId()));
    // Whatever was set describes the submitter's host.
    settings.put("spark.driver.host", host);
    settings.remove("spark.driver.bindAddress");
    settings.put("spark.jars", toUris(program.jars()));
    settings.put("spark.files", toUris(program.files()));

    ProcessBuilder builder =
        describe(Settings.of(settings), plan.classPath(), attempt, program.mainClass());
    DriverCredentials.provide(handover.keytab(), settings, builder.environment());
    process = builder.start();
    try {
      // The pipe stays open: the driver exits when it ends.
      Writer input = process.outputWriter(StandardCharsets.UTF_8);
      input.write(
          new DriverWrapper.Handover(handover.secret(), settings, program.arguments()).toLine()
              + "\n");
      input.flush();
    } catch (IOException endedAlready) {
      process.destroy(); // Its outcome tells why.
    }
  }

  private static ProcessBuilder describe(
      Settings settings, List<String> classPath, ApplicationAttemptId attempt, String mainClass) {
    return DriverJvm.command(settings, classPath, attempt.toString(), mainClass)
        .withMainClass(DriverMain.class.getName())
        .withFlags(
            List.of(
                ContainerSize.ofDriver(settings).classSpaceFlag(),
                passOn("java.io.tmpdir"),
                passOn(ContainerLaunch.LOG_FOLDER.key())))
        .toProcessBuilder()
        .redirectOutput(Redirect.INHERIT)
        .redirectError(Redirect.INHERIT);
  }

  private static String toUris(List<String> links) throws IOException {
    StringJoiner uris = new StringJoiner(",");
    for (String link : links) {
      Path file = Path.of(link);
      // The driver says so if a local: path is missing on this node.
      Path target = Files.exists(file) ? file.toRealPath() : file;
      uris.add(target.toUri().toString().replace(",", "%2C"));
    }
    return uris.toString();
  }

  private static String passOn(String property) {
    return "-D" + property + "=" + System.getProperty(property);
  }

  /** Completes when the process has ended. */
  CompletableFuture<Outcome> outcome() {
    return process.onExit().thenApply(ended -> outcomeOf(ended.exitValue()));
  }

  private static Outcome outcomeOf(int exitCode) {
    if (exitCode == 0) {
      return Outcome.SUCCESS;
    }
    try {
      String stackTrace = Files.readString(Path.of(DriverMain.FAILURE_FILE));
      return Outcome.failure(
          "User class threw exception: " + StringUtils.abbreviate(stackTrace, LONGEST_DIAGNOSTICS));
    } catch (IOException noneThrown) {
      String hint =
          exitCode == DriverWrapper.CLASS_NOT_FOUND
              ? "Check that --class names a class of the jar that has a main method."
              : "Its container's stderr may say why.";
      return Outcome.failure("The driver exited with code " + exitCode + ". " + hint);
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    // Process.destroy would close the pipe as well, which cuts its shutdown hooks short.
    process.toHandle().destroy();
    if (!process.waitFor(STOP_WAIT_SECONDS, TimeUnit.SECONDS)) {
      process.destroyForcibly();
    }
    DriverCredentials.delete();
  }
}
