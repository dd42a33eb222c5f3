package dev.firesteel.deploy.worker;

import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A Worker's executor and driver processes. */
final class ProcessLauncher {
  private final ProcessRunner.Surroundings surroundings;
  private final List<ProcessRunner> runners = new ArrayList<>();

  ProcessLauncher(WorkFolder folder, ChildJvms jvms, Settings settings) {
    surroundings =
        new ProcessRunner.Surroundings(
            folder, jvms, settings, settings.get(ProcessRunner.DRIVER_GRACE));
  }

  /** Calls back once, on another thread. */
  synchronized void launch(
      ProcessSpec spec, Optional<String> pagesUrl, Consumer<ProcessExit> onExit) {
    runners.removeIf(runner -> !runner.thread().isAlive());
    ProcessRunner runner = new ProcessRunner(spec, surroundings, pagesUrl, onExit);
    runners.add(runner);
    runner.thread().start();
  }

  synchronized void kill(ProcessId id) {
    for (ProcessRunner runner : runners) {
      if (runner.id().compareTo(id) == 0) {
        runner.kill();
      }
    }
  }

  synchronized void killAll() {
    for (ProcessRunner runner : runners) {
      runner.kill();
    }
  }

  void awaitAll() {
    List<ProcessRunner> ending;
    synchronized (this) {
      ending = List.copyOf(runners);
    }
    for (ProcessRunner runner : ending) {
      Threads.join(runner.thread());
    }
  }
}
