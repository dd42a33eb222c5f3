package org.apache.spark;

/**
 * A task threw. The class name is empty if the failure was no exception that could be described.
 */
public record ExceptionFailure(String className, String description, String fullStackTrace)
    implements TaskFailedReason {
  @Override
  public String toErrorString() {
    return fullStackTrace;
  }

  @Override
  public String toString() {
    return "ExceptionFailure(" + (className.isEmpty() ? "" : className + ",") + description + ")";
  }
}
