package dev.firesteel.deploy.protocol;

/** Where a cluster-mode driver stands, by Spark's names. */
public enum DriverState {
  /** Waits for a Worker with room. */
  SUBMITTED,
  RUNNING,
  /** Is supervised and has failed, and waits for its next attempt. */
  RELAUNCHING,
  /** Its Worker has yet to report to a recovering Master. */
  UNKNOWN,
  FINISHED,
  /** Exited with a code other than 0. */
  FAILED,
  KILLED,
  /** Could not be started, or its Worker was lost. */
  ERROR;

  public boolean hasEnded() {
    return compareTo(FINISHED) >= 0;
  }
}
