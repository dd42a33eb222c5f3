package org.apache.spark;

import java.util.Arrays;

/** Where a job stands. A cancelled job has failed. */
public enum JobExecutionStatus {
  RUNNING,
  SUCCEEDED,
  FAILED,
  UNKNOWN;

  /** The status with this name, in any letter case. */
  public static JobExecutionStatus fromString(String name) {
    for (JobExecutionStatus status : values()) {
      if (status.name().equalsIgnoreCase(name)) {
        return status;
      }
    }
    throw new IllegalArgumentException(
        "'" + name + "' is no job status. Give one of " + Arrays.toString(values()) + ".");
  }
}
