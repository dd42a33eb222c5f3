package dev.firesteel.deploy.protocol;

import java.util.Optional;

/**
 * A process has ended.
 *
 * @param code absent if it could not be started
 */
public record ProcessExit(ProcessId id, Optional<Integer> code, String reason) {
  /** In a reason, whatever follows these words is a piece of the process's log. */
  public static final String LOG_FOLLOWS = " The end of its stderr:\n";

  /** For status pages, which can be read without the token that logs need. */
  public static String withoutLog(String text) {
    int log = text.indexOf(LOG_FOLLOWS);
    return log < 0 ? text : text.substring(0, log) + " Its log says more.";
  }
}
