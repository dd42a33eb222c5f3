package dev.firesteel.core.cluster.jvm;

import dev.firesteel.core.cluster.CoarseGrainedExecutorBackend;
import dev.firesteel.core.cluster.Signals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The main class of an executor in a container, which has no parent to hand it the secret. The
 * first argument is a file with the secret, and the rest are an ExecutorCommand's.
 */
public final class ContainerExecutor {
  private ContainerExecutor() {}

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    outliveSigterm();
    CoarseGrainedExecutorBackend.runWithSecret(
        Arrays.copyOfRange(arguments, 1, arguments.length),
        Files.readString(Path.of(arguments[0])));
  }

  /**
   * SIGTERM opens a container's grace period, in which the driver drains the executor and then
   * hangs up.
   */
  private static void outliveSigterm() throws ReflectiveOperationException {
    // Child processes would inherit SIG_IGN, and could then not be stopped.
    Signals.handle("TERM", () -> {});
  }
}
