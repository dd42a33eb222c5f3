package org.apache.spark;

import org.jspecify.annotations.Nullable;

/**
 * A job failed, or the engine refused a request. The cause, if any, is the program's own exception.
 */
public class SparkException extends Exception {
  private static final long serialVersionUID = 1L;

  public SparkException(String message) {
    super(message);
  }

  public SparkException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
