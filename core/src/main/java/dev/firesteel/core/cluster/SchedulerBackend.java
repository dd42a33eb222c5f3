package dev.firesteel.core.cluster;

import dev.firesteel.core.scheduler.ExecutorChannel;
import java.util.concurrent.CompletableFuture;

/**
 * The executors of one application. The methods of {@link ExecutorChannel} come on the scheduler's
 * thread.
 */
public interface SchedulerBackend extends ExecutorChannel {
  /** Begins to get executors, without waiting for them, and returns the application's id. */
  String start();

  /** Called on the scheduler's thread when it has run out of events, and at least once a second. */
  void idle(long now);

  /**
   * Called on the scheduler's thread. Completes when every executor has carried out its orders so
   * far, or is lost.
   */
  CompletableFuture<?> sync();

  int defaultParallelism();

  /** Also called if {@link #start} threw. The scheduler's thread has ended. */
  void stop();
}
