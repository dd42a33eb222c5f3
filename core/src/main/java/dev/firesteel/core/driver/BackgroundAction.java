package dev.firesteel.core.driver;

import dev.firesteel.core.plan.lineage.AsyncAction;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;

/**
 * An action on a thread of its own. Cancelling it cancels its jobs, and any that it goes on to
 * submit.
 */
final class BackgroundAction<R> extends FutureTask<R> implements AsyncAction<R> {
  private final IntConsumer cancelJob;
  private final List<Integer> jobIds = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> underway = new CompletableFuture<>();

  BackgroundAction(Callable<R> work, IntConsumer cancelJob) {
    super(work);
    this.cancelJob = cancelJob;
  }

  void jobSubmitted(int jobId) {
    jobIds.add(jobId);
    if (isCancelled()) {
      cancelJob.accept(jobId);
    }
    underway.complete(true);
  }

  /** After this, cancelling the caller's job group reaches the action too. */
  void awaitUnderway() {
    underway.join();
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    // Whether tasks are interrupted is up to the job's properties, and this thread ends with its
    // job.
    boolean cancelled = super.cancel(false);
    if (cancelled) {
      jobIds.forEach(cancelJob::accept);
    }
    return cancelled;
  }

  @Override
  protected void done() {
    underway.complete(true);
  }

  @Override
  public List<Integer> jobIds() {
    return List.copyOf(jobIds);
  }
}
