package dev.firesteel.deploy.recovery;

import java.io.IOException;

/** Something about the store that no retry can cure. The message says what would. */
final class UnusableStoreException extends IOException {
  private static final long serialVersionUID = 1;

  UnusableStoreException(String message) {
    super(message);
  }
}
