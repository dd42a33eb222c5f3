package dev.firesteel.core.cluster;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Threads;
import dev.firesteel.core.scheduler.DAGScheduler;
import dev.firesteel.core.scheduler.ExecutorReport;
import dev.firesteel.core.scheduler.TaskSchedulerImpl;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread on which the schedulers run. Other threads reach them by posting events. */
public final class SchedulerLoop {
  private static final Logger LOG = LoggerFactory.getLogger(SchedulerLoop.class);
  private static final long BUSY_TICK_MILLIS = 50;
  private static final long IDLE_TICK_MILLIS = 1_000;

  private final TaskSchedulerImpl taskScheduler;
  private final DAGScheduler dagScheduler;
  private final Clock clock;
  private final long startMillis;
  private final long startNanos;
  private final BlockingQueue<LoopEvent> events = new LinkedBlockingQueue<>();
  private @Nullable Thread thread;
  private @Nullable SchedulerBackend backend;
  private boolean stopping;
  private volatile @Nullable Throwable crash;

  public SchedulerLoop(TaskSchedulerImpl taskScheduler, DAGScheduler dagScheduler, Clock clock) {
    this.taskScheduler = taskScheduler;
    this.dagScheduler = dagScheduler;
    this.clock = clock;
    this.startMillis = clock.millis();
    this.startNanos = clock.nanos();
  }

  /** {@code whenIdle} runs about once a second while no stage does. It must not block. */
  public void start(SchedulerBackend backend, Runnable whenIdle) {
    this.backend = backend;
    taskScheduler.initialize(backend);
    thread =
        Threads.daemon(
            "firesteel-scheduler",
            () -> {
              try {
                run(backend, whenIdle);
              } catch (Throwable failure) {
                crashed(failure);
                LOG.error("The scheduler has failed.", failure);
              }
            });
    thread.start();
  }

  private void run(SchedulerBackend backend, Runnable whenIdle) throws InterruptedException {
    List<LoopEvent> batch = new ArrayList<>();
    while (!stopping) {
      LoopEvent first =
          events.poll(
              taskScheduler.hasTaskSets() ? BUSY_TICK_MILLIS : IDLE_TICK_MILLIS,
              TimeUnit.MILLISECONDS);
      long now = now();
      if (first != null) {
        batch.add(first);
        events.drainTo(batch);
        for (LoopEvent event : batch) {
          LOG.trace("{}", event);
          event.happen(this, now);
        }
        batch.clear();
      } else if (!taskScheduler.hasTaskSets()) {
        whenIdle.run();
      }
      taskScheduler.schedule(now);
      backend.idle(now);
    }
  }

  /** Milliseconds since the epoch that never step back, whatever happens to the wall clock. */
  public long now() {
    return startMillis + (clock.nanos() - startNanos) / 1_000_000;
  }

  public void post(LoopEvent event) {
    events.add(event);
  }

  void report(String executorId, ExecutorReport report) {
    post(new LoopEvent.ExecutorReported(executorId, report));
  }

  /**
   * A thread that jobs depend on has died. The heap may be full, so this allocates nothing: those
   * who wait for the scheduler look at {@link #crash()} now and then.
   */
  void crashed(Throwable failure) {
    if (crash == null) {
      crash = failure;
    }
  }

  /** Why no job can run any more, if that is so. */
  public @Nullable Throwable crash() {
    return crash;
  }

  TaskSchedulerImpl taskScheduler() {
    return taskScheduler;
  }

  DAGScheduler dagScheduler() {
    return dagScheduler;
  }

  SchedulerBackend backend() {
    return Objects.requireNonNull(backend);
  }

  void stopAfterThisBatch() {
    stopping = true;
  }

  /** Returns when the events posted so far have happened. */
  public void stop() {
    post(new LoopEvent.Stopped());
    if (thread != null) {
      Threads.join(thread);
    }
  }
}
