package dev.firesteel.network;

import java.io.IOException;

/** The peer got a request and answered that it failed. The connection is still good. */
public final class RemoteFailureException extends IOException {
  private static final long serialVersionUID = 1;

  public RemoteFailureException(String message) {
    super(message);
  }

  /** What a peer is told about a failure: its message, and never a stack trace. */
  public static String describe(Throwable failure) {
    String message = failure.getMessage();
    return message == null ? failure.getClass().getName() : message;
  }
}
