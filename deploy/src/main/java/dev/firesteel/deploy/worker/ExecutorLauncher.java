package dev.firesteel.deploy.worker;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.deploy.protocol.ExecutorExit;
import dev.firesteel.deploy.protocol.ExecutorId;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A Worker's executor processes. */
final class ExecutorLauncher {
  private final ExecutorRunner.Surroundings surroundings;
  private final List<ExecutorRunner> runners = new ArrayList<>();

  ExecutorLauncher(String host, Path workFolder, Settings settings, SecurityManager security) {
    Path folder = workFolder.toAbsolutePath();
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot make the work folder " + folder + " (" + e + "). Choose another.", e);
    }
    ExecutorJvm jvm = new ExecutorJvm(host, folder, settings);
    surroundings = new ExecutorRunner.Surroundings(folder, settings, security, jvm);
  }

  /** Calls back once, on another thread. */
  synchronized void launch(ExecutorSpec spec, Consumer<ExecutorExit> onExit) {
    runners.removeIf(runner -> !runner.thread().isAlive());
    ExecutorRunner runner = new ExecutorRunner(spec, surroundings, onExit);
    runners.add(runner);
    runner.thread().start();
  }

  synchronized void kill(ExecutorId id) {
    for (ExecutorRunner runner : runners) {
      if (runner.id().compareTo(id) == 0) {
        runner.kill();
      }
    }
  }

  synchronized void killAll() {
    for (ExecutorRunner runner : runners) {
      runner.kill();
    }
  }

  void awaitAll() {
    List<ExecutorRunner> ending;
    synchronized (this) {
      ending = List.copyOf(runners);
    }
    for (ExecutorRunner runner : ending) {
      Threads.join(runner.thread());
    }
  }
}
