package dev.firesteel.core.serializer;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;

/** Lets failures leave reflective calls as they would leave direct ones. */
final class Reflection {
  private Reflection() {}

  /** Throws what is unchecked, and returns the rest as an exception to throw. */
  static IOException unwrap(Throwable failure) {
    Throwable cause =
        failure instanceof InvocationTargetException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    if (cause instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof IOException plain ? plain : new IOException(cause);
  }
}
