package dev.firesteel.network;

import java.io.IOException;

/**
 * The two ends of a connection cannot prove that they share a secret. Trying again will not help.
 */
public final class AuthenticationException extends IOException {
  private static final long serialVersionUID = 1;

  public AuthenticationException(String message, Throwable cause) {
    super(message, cause);
  }
}
