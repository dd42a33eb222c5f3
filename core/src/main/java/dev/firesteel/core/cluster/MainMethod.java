package dev.firesteel.core.cluster;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How the program's {@code main} ended, if spark-submit called it. It is static because a JVM has
 * one such method, which outlasts the contexts that it makes.
 */
public final class MainMethod {
  private static volatile boolean returned;
  private static volatile @Nullable ApplicationOutcome failure;
  private static volatile @Nullable Consumer<ApplicationOutcome> witness;

  private MainMethod() {}

  public static void returned() {
    returned = true;
  }

  public static void threw(Throwable thrown) {
    ApplicationOutcome outcome =
        ApplicationOutcome.failed("Its main method threw " + thrown.getClass().getName() + ".");
    failure = outcome;
    Consumer<ApplicationOutcome> last = witness;
    if (last != null) {
      last.accept(outcome);
    }
  }

  /**
   * For a context that has stopped, since try-with-resources stops it before the exception leaves
   * {@code main}. Only the last to ask is told.
   */
  public static void whenItThrows(Consumer<ApplicationOutcome> action) {
    witness = action;
  }

  public static boolean hasReturned() {
    return returned;
  }

  public static Optional<ApplicationOutcome> failure() {
    return Optional.ofNullable(failure);
  }
}
