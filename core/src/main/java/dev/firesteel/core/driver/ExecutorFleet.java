package dev.firesteel.core.driver;

import dev.firesteel.core.cluster.SchedulerBackend;
import dev.firesteel.core.cluster.SchedulerLoop;
import dev.firesteel.core.scheduler.JobNotice;
import dev.firesteel.core.scheduler.Order;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Gives orders to every executor, from any thread. */
final class ExecutorFleet {
  private final SchedulerLoop scheduler;
  private final SchedulerBackend backend;
  private final JobBoard board;

  ExecutorFleet(SchedulerLoop scheduler, SchedulerBackend backend, JobBoard board) {
    this.scheduler = scheduler;
    this.backend = backend;
    this.board = board;
  }

  void tell(Order order, boolean blocking) {
    scheduler.post(now -> scheduler.tasks().tellAll(order));
    awaitIf(blocking);
  }

  void removeShuffle(int shuffleId) {
    scheduler.post(now -> scheduler.stages().removeShuffle(shuffleId));
  }

  void removeCached(int datasetId, boolean blocking) {
    scheduler.post(now -> scheduler.stages().removeCached(datasetId));
    awaitIf(blocking);
  }

  private void awaitIf(boolean blocking) {
    if (blocking) {
      CompletableFuture<Boolean> done = new CompletableFuture<>();
      Consumer<JobNotice> onClose = notice -> done.complete(false);
      board.enter(onClose);
      scheduler.post(now -> backend.sync().thenRun(() -> done.complete(true)));
      done.join();
      board.leave(onClose);
    }
  }
}
