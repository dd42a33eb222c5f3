package dev.firesteel.core.executor;

import dev.firesteel.core.data.serializer.ClosureSerializer;
import dev.firesteel.core.data.shuffle.FetchFailedException;
import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.scheduler.TaskOutcome;
import dev.firesteel.core.scheduler.Thrown;
import java.io.NotSerializableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a task threw into an {@link TaskOutcome}, with the program's exception and line first.
 */
final class TaskFailures {
  /** Keeps a report far below the smallest limit on a message. */
  private static final int MAX_TEXT_LENGTH = 32_000;

  private static final List<String> NOT_THE_PROGRAM =
      List.of("dev.firesteel.core.", "org.apache.spark.", "scala.", "java.", "jdk.", "sun.");

  private TaskFailures() {}

  static TaskOutcome outcomeOf(Throwable failure, RunningTask task, ClosureSerializer serializer) {
    try {
      return classify(failure, task, serializer);
    } catch (Throwable another) {
      return indescribable(failure, another, false);
    }
  }

  /** An exception's own methods are the program's code too, and may throw. */
  private static TaskOutcome indescribable(
      Throwable failure, Throwable another, boolean permanent) {
    return new TaskOutcome.Failed(
        failure.getClass().getName()
            + " (asking it for its message or cause threw "
            + another.getClass().getName()
            + ")",
        permanent);
  }

  private static TaskOutcome classify(
      Throwable failure, RunningTask task, ClosureSerializer serializer) {
    String killReason = task.killReason();
    if (killReason != null) {
      return new TaskOutcome.Killed(killReason);
    }
    FetchFailedException fetch = fetchFailureIn(failure);
    if (fetch != null) {
      return new TaskOutcome.FetchFailed(
          fetch.shuffleId(), fetch.holder(), String.valueOf(fetch.getMessage()));
    }
    boolean permanent =
        failure instanceof PermanentFailure || failure instanceof NotSerializableException;
    return failed(failure, permanent, serializer);
  }

  static TaskOutcome failed(Throwable failure, boolean permanent, ClosureSerializer serializer) {
    try {
      Thrown thrown =
          new Thrown(
              failure.getClass().getName(),
              shortened(Objects.requireNonNullElse(failure.getMessage(), "")),
              shortened(ExceptionUtils.getStackTrace(failure)));
      return new TaskOutcome.Failed(
          shortened(describe(failure)),
          serializer.serializeThrowable(failure),
          Optional.of(thrown),
          permanent);
    } catch (Throwable another) {
      return indescribable(failure, another, permanent);
    }
  }

  private static String shortened(String text) {
    return StringUtils.abbreviateMiddle(text, "\n...\n", MAX_TEXT_LENGTH);
  }

  /** The program may have wrapped it, or caught it and failed in some other way. */
  private static @Nullable FetchFailedException fetchFailureIn(Throwable failure) {
    List<Throwable> suspects = new ArrayList<>(ExceptionUtils.getThrowableList(failure));
    suspects.addAll(Arrays.asList(failure.getSuppressed()));
    for (Throwable suspect : suspects) {
      if (suspect instanceof FetchFailedException fetch) {
        return fetch;
      }
    }
    return null;
  }

  private static String describe(Throwable failure) {
    StringBuilder text =
        new StringBuilder(
            failure instanceof PermanentFailure
                ? String.valueOf(failure.getMessage())
                : failure.toString());
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (NOT_THE_PROGRAM.stream().noneMatch(frame.getClassName()::startsWith)) {
        text.append("\n\tat ").append(frame);
        break;
      }
    }
    if (failure instanceof NoClassDefFoundError
        || failure instanceof IncompatibleClassChangeError) {
      String missing = String.valueOf(failure.getMessage()).replace('/', '.');
      text.append(
          missing.contains("org.apache.spark.")
              ? "\nThe program uses a part of Spark that Firesteel lacks. `spark-submit --check app.jar` lists them all."
              : "\nIf the executors lack a class, add its jar with --jars or spark.jars.");
    }
    return text.toString();
  }
}
