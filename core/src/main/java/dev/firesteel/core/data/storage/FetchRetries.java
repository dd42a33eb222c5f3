package dev.firesteel.core.data.storage;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.network.RemoteFailureException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.LoggerFactory;

/** Sends a request for bulk data again, after a pause, when the link or the server let it down. */
final class FetchRetries {
  static final Setting<Integer> MAX_RETRIES =
      Setting.integer("spark.shuffle.io.maxRetries", 3)
          .atLeast(0)
          .describedAs(
              "How often a broken fetch of shuffle output, a cached block, a broadcast or a result is tried again, unless its executor is known to be lost.");

  static final Setting<Duration> RETRY_WAIT =
      Setting.duration("spark.shuffle.io.retryWait", "5s", TimeUnit.SECONDS)
          .atLeast(0)
          .describedAs("The pause before each of those retries.");

  private final int maxRetries;
  private final Duration pause;

  FetchRetries(Settings settings) {
    maxRetries = settings.get(MAX_RETRIES);
    pause = settings.get(RETRY_WAIT);
  }

  /** How long a request takes to fail if every attempt takes {@code timeout}. */
  Duration longestWait(Duration timeout) {
    return timeout.plus(pause).multipliedBy(maxRetries).plus(timeout);
  }

  CompletableFuture<ByteBuffer> send(
      Supplier<CompletableFuture<ByteBuffer>> attempt, BooleanSupplier mayAnswer) {
    return send(attempt, mayAnswer, maxRetries);
  }

  private CompletableFuture<ByteBuffer> send(
      Supplier<CompletableFuture<ByteBuffer>> attempt, BooleanSupplier mayAnswer, int retriesLeft) {
    return attempt
        .get()
        .exceptionallyCompose(
            failure -> {
              if (retriesLeft == 0 || isFinal(failure) || !mayAnswer.getAsBoolean()) {
                return CompletableFuture.failedFuture(failure);
              }
              LoggerFactory.getLogger(FetchRetries.class)
                  .info(
                      "A fetch is tried again in {} ms: {}", pause.toMillis(), failure.toString());
              // The pause does not end in the common pool, which a program may have filled.
              return new CompletableFuture<Boolean>()
                  .completeOnTimeout(true, pause.toMillis(), TimeUnit.MILLISECONDS)
                  .thenCompose(paused -> send(attempt, mayAnswer, retriesLeft - 1));
            });
  }

  /** A server that has refused a request would refuse it again. */
  private static boolean isFinal(Throwable failure) {
    return ExceptionUtils.indexOfType(failure, RemoteFailureException.class) >= 0
        || ExceptionUtils.indexOfType(failure, Error.class) >= 0;
  }
}
