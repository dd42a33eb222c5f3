package dev.firesteel.deploy.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.LogTail;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that starts one executor or driver, waits for its end and cleans up after it. */
final class ProcessRunner implements Runnable {
  static final Setting<Duration> DRIVER_GRACE =
      Setting.duration("spark.worker.driverTerminateTimeout", "10s", TimeUnit.MILLISECONDS)
          .atLeast(0)
          .describedAs("How long a driver that is being killed has between SIGTERM and SIGKILL.");

  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final long LOOK_INTERVAL_MILLIS = 100;
  private static final int KILLED_BY_SIGKILL = 128 + 9;

  /** What all of a Worker's processes share. */
  record Surroundings(
      WorkFolder workFolder, ChildJvms jvms, Settings settings, Duration driverGrace) {}

  private final ProcessSpec spec;
  private final Surroundings worker;
  private final Optional<String> pagesUrl;
  private final Consumer<ProcessExit> onExit;
  private final Thread thread;
  private final List<ProcessHandle> family = new ArrayList<>();
  private @Nullable Process process;
  private boolean killed;
  private long killedAt;

  ProcessRunner(
      ProcessSpec spec,
      Surroundings worker,
      Optional<String> pagesUrl,
      Consumer<ProcessExit> onExit) {
    this.spec = spec;
    this.worker = worker;
    this.pagesUrl = pagesUrl;
    this.onExit = onExit;
    this.thread = Threads.daemon(kind() + "-runner-" + spec.id().number(), this);
  }

  ProcessId id() {
    return spec.id();
  }

  Thread thread() {
    return thread;
  }

  /**
   * Does not wait. An executor gets SIGKILL, since a frozen one heeds nothing else. A driver gets
   * SIGTERM first, for its shutdown hooks.
   */
  synchronized void kill() {
    if (killed) {
      return;
    }
    killed = true;
    killedAt = System.nanoTime();
    if (process != null && process.isAlive()) {
      family.add(process.toHandle());
      family.addAll(process.descendants().toList());
      if (spec instanceof DriverSpec) {
        process.toHandle().destroy();
      } else {
        killFamily();
      }
    }
  }

  @Override
  public void run() {
    ScratchSpace scratch = new ScratchSpace(worker.settings());
    ProcessExit exit =
        new ProcessExit(id(), Optional.empty(), "Its Worker failed while launching it");
    try {
      exit = runToItsEnd(scratch);
    } catch (Exception e) {
      exit = new ProcessExit(id(), Optional.empty(), "Its Worker could not run it: " + e);
    } finally {
      kill();
      killFamily();
      onExit.accept(exit);
      scratch.close();
    }
  }

  private ProcessExit runToItsEnd(ScratchSpace scratch) throws IOException, InterruptedException {
    Path folder = worker.workFolder().make(spec);
    String label = spec instanceof DriverSpec ? id().ownerId() : "executor " + id().number();
    OutputFile stdout = new OutputFile(folder.resolve("stdout"), label);
    OutputFile stderr = new OutputFile(folder.resolve("stderr"), label);
    Path classList = scratch.newFile("loaded-classes");
    ChildJvms.Child child =
        spec instanceof DriverSpec driver
            ? worker.jvms().driver(driver, folder, scratch)
            : worker.jvms().executor((ExecutorSpec) spec, scratch.folders(), classList, pagesUrl);
    Process started =
        adopt(
            child
                .builder()
                .directory(folder.toFile())
                .redirectOutput(Redirect.appendTo(stdout.path().toFile()))
                .redirectError(Redirect.appendTo(stderr.path().toFile()))
                .start());
    handOver(started, child.input());
    LOG.info(
        "Launched {} {} with {} as process {}.", kind(), id(), spec.resources(), started.pid());
    boolean echo = worker.settings().get(Worker.ECHO_OUTPUT);
    while (!started.waitFor(LOOK_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
      killIfOverdue();
      if (echo) {
        stdout.echoWholeLines(System.err);
        stderr.echoWholeLines(System.err);
      }
    }
    if (echo) {
      stdout.echoTheRest(System.err);
      stderr.echoTheRest(System.err);
    }
    if (spec instanceof ExecutorSpec) {
      worker.jvms().learnFrom(classList);
    }
    return new ProcessExit(
        id(), Optional.of(started.exitValue()), describeExit(started.exitValue(), stderr.tail()));
  }

  private synchronized Process adopt(Process started) {
    process = started;
    if (killed) {
      started.toHandle().destroyForcibly();
    }
    return started;
  }

  private synchronized void killIfOverdue() {
    if (killed && System.nanoTime() - killedAt > worker.driverGrace().toNanos()) {
      killFamily();
    }
  }

  private synchronized void killFamily() {
    for (ProcessHandle member : family) {
      member.destroyForcibly();
    }
    family.clear();
  }

  /** The pipe stays open, so that the child sees it close if this process dies. */
  private static void handOver(Process child, String line) {
    try {
      child.getOutputStream().write((line + "\n").getBytes(UTF_8));
      child.getOutputStream().flush();
    } catch (IOException e) {
      LOG.debug("The process ended before it read its secret; its exit will say why.", e);
    }
  }

  private String kind() {
    return spec instanceof DriverSpec ? "driver" : "executor";
  }

  private String describeExit(int code, String stderr) {
    String reason = "Command exited with code " + code + ".";
    if (stderr.contains(OutOfMemoryError.class.getName())) {
      reason +=
          " It ran out of memory: raise spark."
              + kind()
              + ".memory"
              + (spec instanceof DriverSpec ? "." : ", or use more partitions.");
    } else if (code == KILLED_BY_SIGKILL) {
      reason += " It got SIGKILL, which the system also sends when its host runs out of memory.";
    }
    return stderr.isEmpty() ? reason : reason + LogTail.FOLLOWS + stderr;
  }
}
