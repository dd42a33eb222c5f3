package org.apache.spark;

import dev.firesteel.core.plan.lineage.AsyncAction;
import dev.firesteel.core.plan.lineage.JobRunner;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import scala.Function1;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.concurrent.CanAwait;
import scala.concurrent.ExecutionContext;
import scala.concurrent.Future;
import scala.concurrent.Promise;
import scala.concurrent.duration.Duration;
import scala.util.Try;

/** An action on a thread of its own, as a Scala future. */
public class SimpleFutureAction<T> implements FutureAction<T> {
  private final Future<T> outcome;
  private final AsyncAction<?> running;

  /** Made by the engine. Returns once the action's first job is submitted. */
  public SimpleFutureAction(JobRunner jobs, Callable<T> action) {
    Promise<T> promise = Promise.apply();
    outcome = promise.future();
    running =
        jobs.start(
            () -> {
              try {
                return promise.success(action.call());
              } catch (Throwable failure) {
                return promise.failure(failure);
              }
            });
  }

  @Override
  public void cancel(Option<String> reason) {
    running.cancel(false);
  }

  @Override
  public boolean isCancelled() {
    return running.isCancelled();
  }

  @Override
  public Seq<Object> jobIds() {
    return ScalaCollections.seq(running.jobIds());
  }

  @Override
  public SimpleFutureAction<T> ready(Duration atMost, CanAwait permit)
      throws InterruptedException, TimeoutException {
    outcome.ready(atMost, permit);
    return this;
  }

  @Override
  public T result(Duration atMost, CanAwait permit) throws InterruptedException, TimeoutException {
    return outcome.result(atMost, permit);
  }

  @Override
  public <U> void onComplete(Function1<Try<T>, U> callback, ExecutionContext executor) {
    outcome.onComplete(callback, executor);
  }

  @Override
  public boolean isCompleted() {
    return outcome.isCompleted();
  }

  @Override
  public Option<Try<T>> value() {
    return outcome.value();
  }

  @Override
  public <S> Future<S> transform(Function1<Try<T>, Try<S>> f, ExecutionContext executor) {
    return outcome.transform(f, executor);
  }

  @Override
  public <S> Future<S> transformWith(Function1<Try<T>, Future<S>> f, ExecutionContext executor) {
    return outcome.transformWith(f, executor);
  }
}
