package dev.firesteel.core.cluster;

import dev.firesteel.common.Public;

/**
 * How an application did.
 *
 * @param reason quotes none of the program's messages, since others see it; may be ""
 */
@Public
public record ApplicationOutcome(Kind kind, String reason) {
  public enum Kind {
    FINISHED,
    FAILED,
    KILLED,
    UNKNOWN
  }

  public static ApplicationOutcome failed(String reason) {
    return new ApplicationOutcome(Kind.FAILED, reason);
  }

  public static ApplicationOutcome killed(String reason) {
    return new ApplicationOutcome(Kind.KILLED, reason);
  }

  public static ApplicationOutcome unknown(String reason) {
    return new ApplicationOutcome(Kind.UNKNOWN, reason);
  }
}
