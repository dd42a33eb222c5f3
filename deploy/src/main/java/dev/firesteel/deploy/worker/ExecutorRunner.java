package dev.firesteel.deploy.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.memory.ScratchSpace;
import dev.firesteel.deploy.protocol.ExecutorExit;
import dev.firesteel.deploy.protocol.ExecutorId;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that starts one executor's process, waits for its end and cleans up after it. */
final class ExecutorRunner implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final long ECHO_INTERVAL_MILLIS = 100;
  private static final int KILLED_BY_SIGKILL = 128 + 9;

  /** What all of a Worker's executors share. */
  record Surroundings(
      Path workFolder, Settings settings, SecurityManager security, ExecutorJvm jvm) {}

  private final ExecutorSpec spec;
  private final Surroundings worker;
  private final Consumer<ExecutorExit> onExit;
  private final Thread thread;
  private @Nullable Process process;
  private boolean killed;

  ExecutorRunner(ExecutorSpec spec, Surroundings worker, Consumer<ExecutorExit> onExit) {
    this.spec = spec;
    this.worker = worker;
    this.onExit = onExit;
    this.thread = Threads.daemon("executor-runner-" + spec.id().number(), this);
  }

  ExecutorId id() {
    return spec.id();
  }

  Thread thread() {
    return thread;
  }

  /** Uses SIGKILL, since a frozen process heeds nothing else. Does not wait. */
  synchronized void kill() {
    boolean again = killed;
    killed = true;
    if (!again && process != null && process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      for (ProcessHandle descendant : descendants) {
        descendant.destroyForcibly();
      }
    }
  }

  @Override
  public void run() {
    ScratchSpace scratch = new ScratchSpace(worker.settings());
    String reason = "Its Worker failed while launching it";
    try {
      reason = runToItsEnd(scratch);
    } catch (IOException | InterruptedException | RuntimeException e) {
      reason = "Its Worker could not run it: " + e;
    } finally {
      kill();
      onExit.accept(new ExecutorExit(spec.id(), reason));
      scratch.close();
    }
  }

  private String runToItsEnd(ScratchSpace scratch) throws IOException, InterruptedException {
    ExecutorId id = spec.id();
    Path folder =
        worker.workFolder().resolve(id.applicationId()).resolve(Integer.toString(id.number()));
    Files.createDirectories(folder);
    OutputFile stdout = new OutputFile(folder.resolve("stdout"), id.number());
    OutputFile stderr = new OutputFile(folder.resolve("stderr"), id.number());
    Path classList = scratch.newFile("loaded-classes");
    ProcessBuilder builder =
        worker
            .jvm()
            .describeProcess(spec, scratch.folders(), classList)
            .directory(folder.toFile())
            .redirectOutput(stdout.path().toFile())
            .redirectError(stderr.path().toFile());
    Process started = adopt(builder.start());
    handOverSecret(started, worker.security().applicationSecret(id.applicationId()));
    LOG.info("Launched executor {} with {} as process {}.", id, spec.resources(), started.pid());
    if (worker.settings().get(Worker.ECHO_OUTPUT)) {
      while (!started.waitFor(ECHO_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
        stdout.echoWholeLines(System.err);
        stderr.echoWholeLines(System.err);
      }
      stdout.echoTheRest(System.err);
      stderr.echoTheRest(System.err);
    }
    int code = started.waitFor();
    worker.jvm().learnFrom(classList);
    return describeExit(code, stderr.tail());
  }

  private synchronized Process adopt(Process started) {
    process = started;
    if (killed) {
      started.toHandle().destroyForcibly();
    }
    return started;
  }

  /** The pipe stays open, so that the executor sees it close if this process dies. */
  private static void handOverSecret(Process executor, String secret) {
    try {
      executor.getOutputStream().write((secret + "\n").getBytes(UTF_8));
      executor.getOutputStream().flush();
    } catch (IOException e) {
      LOG.debug("The executor ended before it read its secret; its exit will say why.", e);
    }
  }

  private static String describeExit(int code, String stderr) {
    String reason = "Command exited with code " + code + ".";
    if (stderr.contains(OutOfMemoryError.class.getName())) {
      reason += " It ran out of memory: raise spark.executor.memory, or use more partitions.";
    } else if (code == KILLED_BY_SIGKILL) {
      reason += " It got SIGKILL, which the system also sends when its host runs out of memory.";
    }
    return stderr.isEmpty() ? reason : reason + " The end of its stderr:\n" + stderr;
  }
}
