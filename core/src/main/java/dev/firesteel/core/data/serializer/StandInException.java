package dev.firesteel.core.data.serializer;

import org.jspecify.annotations.Nullable;

/** Prints as an exception that could not be serialized, or whose class the receiver lacks. */
final class StandInException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Also ends a chain of causes that loops. */
  private static final int MOST_CAUSES = 32;

  private StandInException(Throwable original, @Nullable Throwable cause) {
    super(describe(original), cause);
    setStackTrace(original.getStackTrace());
  }

  static StandInException of(Throwable original) {
    return of(original, MOST_CAUSES);
  }

  private static StandInException of(Throwable original, int causesLeft) {
    Throwable cause = original.getCause();
    return new StandInException(
        original, cause == null || causesLeft == 0 ? null : of(cause, causesLeft - 1));
  }

  private static String describe(Throwable original) {
    String name = original.getClass().getName();
    try {
      if (original instanceof StandInException) {
        return original.toString();
      }
      String message = original.getMessage();
      return message == null ? name : name + ": " + message;
    } catch (RuntimeException brokenMessage) {
      return name;
    }
  }

  @Override
  public String toString() {
    return String.valueOf(getMessage());
  }
}
