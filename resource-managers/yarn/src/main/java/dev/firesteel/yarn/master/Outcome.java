package dev.firesteel.yarn.master;

import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/** How an application ended, as the ResourceManager is told. */
record Outcome(FinalApplicationStatus status, String diagnostics) {
  static final Outcome SUCCESS = new Outcome(FinalApplicationStatus.SUCCEEDED, "");

  static Outcome failure(String diagnostics) {
    return new Outcome(FinalApplicationStatus.FAILED, diagnostics);
  }
}
