package org.apache.spark;

/** A task was stopped, because its job was cancelled or another attempt had finished. */
public record TaskKilled(String reason) implements TaskFailedReason {
  @Override
  public boolean countTowardsTaskFailures() {
    return false;
  }

  @Override
  public String toErrorString() {
    return toString();
  }

  @Override
  public String toString() {
    return "TaskKilled(" + reason + ")";
  }
}
