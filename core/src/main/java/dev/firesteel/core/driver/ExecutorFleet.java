package dev.firesteel.core.driver;

import dev.firesteel.core.cluster.LoopEvent;
import dev.firesteel.core.cluster.SchedulerLoop;
import dev.firesteel.core.scheduler.CacheTotals;
import dev.firesteel.core.scheduler.Order;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Gives orders to every executor, from any thread. */
final class ExecutorFleet {
  private final SchedulerLoop scheduler;
  private final JobBoard board;

  ExecutorFleet(SchedulerLoop scheduler, JobBoard board) {
    this.scheduler = scheduler;
    this.board = board;
  }

  void tell(Order order, boolean blocking) {
    scheduler.post(new LoopEvent.OrderForAll(order));
    awaitOrdersIf(blocking);
  }

  void removeShuffle(int shuffleId, boolean blocking) {
    scheduler.post(new LoopEvent.ShuffleRemoved(shuffleId));
    awaitOrdersIf(blocking);
  }

  void removeCached(int datasetId, boolean blocking) {
    scheduler.post(new LoopEvent.CacheRemoved(datasetId));
    awaitOrdersIf(blocking);
  }

  boolean keepAsCheckpoint(int datasetId, int numPartitions, int copies)
      throws InterruptedException {
    CompletableFuture<Boolean> kept = new CompletableFuture<>();
    return ask(new LoopEvent.CheckpointFilled(datasetId, numPartitions, copies, kept), kept);
  }

  /** Returns when the dataset's cached partitions have all the copies that they can get. */
  void replicate(int datasetId, int copies) throws InterruptedException {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    ask(new LoopEvent.ReplicasWanted(datasetId, copies, done), done);
  }

  boolean killAttempt(long taskId, boolean interrupt, String reason) throws InterruptedException {
    CompletableFuture<Boolean> found = new CompletableFuture<>();
    return ask(new LoopEvent.AttemptKilled(taskId, interrupt, reason, found), found);
  }

  CacheTotals cacheTotals(int datasetId) throws InterruptedException {
    CompletableFuture<CacheTotals> totals = new CompletableFuture<>();
    return ask(new LoopEvent.CacheMeasured(datasetId, totals), totals.thenApply(known -> true))
        ? totals.join()
        : new CacheTotals(0, 0, 0);
  }

  private void awaitOrdersIf(boolean blocking) {
    if (blocking) {
      CompletableFuture<Boolean> done = new CompletableFuture<>();
      try {
        ask(new LoopEvent.OrdersAwaited(done), done);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The event's answer, or false if the scheduler can give none any more. */
  private boolean ask(LoopEvent event, CompletableFuture<Boolean> answer)
      throws InterruptedException {
    scheduler.post(event);
    while (board.isOpen() && scheduler.crash() == null) {
      try {
        return answer.get(JobBoard.MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException notYet) {
        continue;
      } catch (ExecutionException e) {
        throw new IllegalStateException(e);
      }
    }
    return false;
  }
}
