package dev.firesteel.launcher.submit;

/** A reason not to start the program. Users see its message, and no stack trace. */
final class Refusal extends RuntimeException {
  static final int BAD_USAGE = 1;
  static final int CLASS_NOT_FOUND = 101;

  private static final long serialVersionUID = 1;

  private final int exitCode;

  Refusal(String message) {
    this(message, BAD_USAGE);
  }

  Refusal(String message, int exitCode) {
    super(message);
    this.exitCode = exitCode;
  }

  /** Tells the user, and returns the code to exit with. */
  int report() {
    System.err.println("Error: " + getMessage());
    return exitCode;
  }
}
