package dev.firesteel.deploy.recovery;

import java.io.IOException;

/** A write has failed and its term is over, but the Master may be elected again. */
public final class DeposedException extends IOException {
  private static final long serialVersionUID = 1;

  public DeposedException(long term) {
    this("This Master's term (" + term + ") has ended.");
  }

  DeposedException(String reason) {
    super(reason);
  }
}
