package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;

/** What the serializers need to know about reflective calls. */
final class Reflection {
  private Reflection() {}

  /**
   * Whether a class is the JDK's. Such classes count as closed even where a flag has opened them,
   * since the JVM that reads the bytes may lack the flag.
   */
  static boolean isJdks(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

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
