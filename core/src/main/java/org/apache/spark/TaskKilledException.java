package org.apache.spark;

/** Unwinds a task that has been asked to stop. */
public class TaskKilledException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public TaskKilledException() {
    this("no reason was given");
  }

  public TaskKilledException(String reason) {
    super("The task was killed: " + reason);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
