package dev.firesteel.core.cluster;

import dev.firesteel.common.Internal;
import dev.firesteel.common.Public;
import dev.firesteel.core.scheduler.ExecutorChannel;
import java.util.concurrent.CompletableFuture;

/**
 * The executors of one application. A cluster manager gets one by extending {@link
 * CoarseGrainedSchedulerBackend}. The methods of {@link ExecutorChannel} come on the scheduler's
 * thread.
 */
@Public
public interface SchedulerBackend extends ExecutorChannel {
  /** Begins to get executors, without waiting for them, and returns the application's id. */
  @Internal
  String start();

  /** Called on the scheduler's thread when it has run out of events, and at least once a second. */
  @Internal
  void idle(long now);

  /**
   * Called on the scheduler's thread. Completes when every executor has carried out its orders so
   * far, or is lost.
   */
  @Internal
  CompletableFuture<?> sync();

  @Internal
  int defaultParallelism();

  /** Also called if {@link #start} threw. The scheduler's thread has ended. */
  @Internal
  void stop();
}
