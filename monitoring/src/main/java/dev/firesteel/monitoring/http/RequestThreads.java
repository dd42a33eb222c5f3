package dev.firesteel.monitoring.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.firesteel.common.Threads;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * A few threads, on which each request has a time limit. The JDK's server reads a request on these
 * threads from its first byte, and an interrupt closes the connection.
 */
final class RequestThreads implements Executor {
  private static final int THREADS = 16;
  private static final int WAITING = 256;

  private final Duration limit;
  private final ThreadPoolExecutor workers;
  private final ScheduledThreadPoolExecutor timer;

  RequestThreads(String name, Duration limit) {
    this.limit = limit;
    workers =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            30,
            SECONDS,
            new ArrayBlockingQueue<>(WAITING),
            Threads.factory(name));
    workers.allowCoreThreadTimeOut(true);
    timer = new ScheduledThreadPoolExecutor(1, Threads.factory(name + "-timer"));
    timer.setRemoveOnCancelPolicy(true);
  }

  @Override
  public void execute(Runnable request) {
    workers.execute(
        () -> {
          FutureTask<Boolean> task = new FutureTask<>(request, true);
          Future<?> alarm = timer.schedule(() -> task.cancel(true), limit.toMillis(), MILLISECONDS);
          task.run();
          alarm.cancel(false);
        });
  }

  void stop() {
    try {
      workers.shutdownNow();
      workers.awaitTermination(limit.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      timer.shutdownNow();
    }
  }
}
