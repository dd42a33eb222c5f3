package dev.firesteel.core.cluster;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Threads;
import dev.firesteel.core.scheduler.DAGScheduler;
import dev.firesteel.core.scheduler.Report;
import dev.firesteel.core.scheduler.TaskSchedulerImpl;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread on which the schedulers run. Other threads reach them by posting events. */
public final class SchedulerLoop {
  private static final Logger LOG = LoggerFactory.getLogger(SchedulerLoop.class);
  private static final long BUSY_TICK_MILLIS = 50;
  private static final long IDLE_TICK_MILLIS = 1_000;

  /** Something that has happened. It must not block. */
  public interface Event {
    void happen(long now);
  }

  private final TaskSchedulerImpl tasks;
  private final DAGScheduler stages;
  private final Clock clock;
  private final long startMillis;
  private final long startNanos;
  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
  private @Nullable Thread thread;
  private boolean stopping;

  public SchedulerLoop(TaskSchedulerImpl tasks, DAGScheduler stages, Clock clock) {
    this.tasks = tasks;
    this.stages = stages;
    this.clock = clock;
    this.startMillis = clock.millis();
    this.startNanos = clock.nanos();
  }

  /** {@code whenIdle} runs about once a second while no stage does. It must not block. */
  public void start(SchedulerBackend backend, Consumer<String> onFatal, Runnable whenIdle) {
    tasks.initialize(backend);
    thread =
        Threads.daemon(
            "firesteel-scheduler",
            () -> {
              try {
                run(backend, whenIdle);
              } catch (Throwable crash) {

                onFatal.accept(
                    "The scheduler has failed with "
                        + crash
                        + ". This SparkContext can run no more jobs.");
                LOG.error("The scheduler has failed.", crash);
              }
            });
    thread.start();
  }

  private void run(SchedulerBackend backend, Runnable whenIdle) throws InterruptedException {
    List<Event> batch = new ArrayList<>();
    while (!stopping) {
      Event first =
          events.poll(
              tasks.hasTaskSets() ? BUSY_TICK_MILLIS : IDLE_TICK_MILLIS, TimeUnit.MILLISECONDS);
      long now = now();
      if (first != null) {
        batch.add(first);
        events.drainTo(batch);
        for (Event event : batch) {
          event.happen(now);
        }
        batch.clear();
      } else if (!tasks.hasTaskSets()) {
        whenIdle.run();
      }
      tasks.schedule(now);
      backend.idle(now);
    }
  }

  /** Milliseconds since the epoch that never step back, whatever happens to the wall clock. */
  public long now() {
    return startMillis + (clock.nanos() - startNanos) / 1_000_000;
  }

  public void post(Event event) {
    events.add(event);
  }

  void report(String executorId, Report report) {

    post(now -> stages.reported(executorId, report, now));
  }

  /** For use inside an event. */
  public TaskSchedulerImpl tasks() {
    return tasks;
  }

  /** For use inside an event. */
  public DAGScheduler stages() {
    return stages;
  }

  /** Returns when the events posted so far have happened. */
  public void stop() {
    post(now -> stopping = true);
    if (thread != null) {
      Threads.join(thread);
    }
  }
}
