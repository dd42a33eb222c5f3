package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.AsyncAction;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.JobRunner;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.function.VoidFunction;

/** Actions that return as soon as their first job is submitted. */
public final class AsyncActions {
  private AsyncActions() {}

  public static JavaFutureAction<Long> count(Dataset<?> input) {
    return start(Folds.countJob(input));
  }

  public static <T> JavaFutureAction<List<T>> collect(Dataset<T> input) {
    return start(Collecting.collectJob(input));
  }

  public static <T> JavaFutureAction<List<T>> take(Dataset<T> input, int count) {
    return new Running<>(input.lineage().jobs().start(() -> Collecting.take(input, count)));
  }

  public static <T> JavaFutureAction<Void> foreach(Dataset<T> input, VoidFunction<T> function) {
    return foreachPartition(input, Effects.forEachRecord(function));
  }

  public static <T> JavaFutureAction<Void> foreachPartition(
      Dataset<T> input, VoidFunction<Iterator<T>> function) {
    Job<T, Boolean> job = Effects.job(input, function);
    return new Running<>(
        input
            .lineage()
            .jobs()
            .start(
                () -> {
                  input.lineage().jobs().run(job);
                  return null;
                }));
  }

  private static <R> JavaFutureAction<R> start(Job<?, R> job) {
    JobRunner jobs = job.dataset().lineage().jobs();
    return new Running<>(jobs.start(() -> jobs.run(job)));
  }

  private record Running<R>(AsyncAction<R> action) implements JavaFutureAction<R> {
    @Override
    public List<Integer> jobIds() {
      return action.jobIds();
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
      return action.cancel(mayInterruptIfRunning);
    }

    @Override
    public boolean isCancelled() {
      return action.isCancelled();
    }

    @Override
    public boolean isDone() {
      return action.isDone();
    }

    @Override
    public R get() throws InterruptedException, ExecutionException {
      return action.get();
    }

    @Override
    public R get(long timeout, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      return action.get(timeout, unit);
    }
  }
}
