package dev.firesteel.deploy.recovery;

import java.io.IOException;

/** A write was refused because its term has ended. */
public final class DeposedException extends IOException {
  private static final long serialVersionUID = 1;

  public DeposedException(long term) {
    super("This Master's term (" + term + ") has ended.");
  }
}
