package dev.firesteel.common;

/** The end of a process's log, as it is quoted in the reason why the process ended. */
public final class LogTail {
  /** In a reason, whatever follows these words is a piece of the log. */
  public static final String FOLLOWS = " The end of its stderr:\n";

  private LogTail() {}

  /** For the web UI's status, which can be read without the token that logs need. */
  public static String removeFrom(String reason) {
    int log = reason.indexOf(FOLLOWS);
    return log < 0 ? reason : reason.substring(0, log) + " Its log says more.";
  }
}
