package dev.firesteel.rpc;

import dev.firesteel.common.Threads;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Times out the futures that have no connection to do it, and fails them at shutdown. It stands in
 * for {@link CompletableFuture#orTimeout}, whose thread never ends.
 */
final class Deadlines {
  private final String envName;
  private final Set<CompletableFuture<?>> pending = ConcurrentHashMap.newKeySet();
  private @Nullable ScheduledThreadPoolExecutor timer;
  private volatile @Nullable Thread thread;
  private boolean closed;

  Deadlines(String envName) {
    this.envName = envName;
  }

  /** Fails the future after the timeout, saying that {@code subject} gave no reply. */
  void watch(CompletableFuture<?> future, Duration timeout, Object subject) {
    Future<?> alarm = setAlarm(future, timeout, subject);
    if (alarm == null) {
      failForShutdown(future);
      return;
    }
    future.whenComplete(
        (value, failure) -> {
          alarm.cancel(false);
          pending.remove(future);
        });
  }

  void close() {
    synchronized (this) {
      closed = true;
      if (timer != null) {
        timer.shutdownNow();
      }
    }
    for (CompletableFuture<?> future : pending) {
      failForShutdown(future);
    }
    Thread started = thread;
    if (started != null && started != Thread.currentThread()) {
      Threads.join(started);
    }
  }

  static TimeoutException noReply(Object subject, Duration timeout) {
    return new TimeoutException(
        subject
            + " gave no reply in "
            + timeout.toMillis()
            + " ms. If it is only slow, raise "
            + RpcLimits.ASK_TIMEOUT.key()
            + " and "
            + RpcLimits.LOOKUP_TIMEOUT.key()
            + ".");
  }

  private synchronized @Nullable Future<?> setAlarm(
      CompletableFuture<?> future, Duration timeout, Object subject) {
    if (closed) {
      return null;
    }
    if (timer == null) {
      timer = new ScheduledThreadPoolExecutor(1, this::newThread);
      timer.setRemoveOnCancelPolicy(true);
    }
    pending.add(future);
    return timer.schedule(
        () -> future.completeExceptionally(noReply(subject, timeout)),
        TimeUnit.NANOSECONDS.convert(timeout),
        TimeUnit.NANOSECONDS);
  }

  private Thread newThread(Runnable work) {
    Thread made = Threads.daemon(envName + "-deadlines", work);
    thread = made;
    return made;
  }

  private void failForShutdown(CompletableFuture<?> future) {
    future.completeExceptionally(
        new IllegalStateException("The RpcEnv '" + envName + "' has been shut down"));
  }
}
