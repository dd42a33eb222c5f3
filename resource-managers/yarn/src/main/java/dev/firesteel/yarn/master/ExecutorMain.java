package dev.firesteel.yarn.master;

import dev.firesteel.core.cluster.CoarseGrainedExecutorBackend;
import dev.firesteel.yarn.launch.Handover;
import java.io.IOException;

/** The main class of an executor's container. */
public final class ExecutorMain {
  private ExecutorMain() {}

  public static void main(String[] arguments) throws IOException {
    Handover.ToExecutor handover = (Handover.ToExecutor) Handover.ofThisContainer();
    CoarseGrainedExecutorBackend.runWithSecret(arguments, handover.secret());
  }
}
