package dev.firesteel.deploy.worker;

import dev.firesteel.common.LogTail;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import dev.firesteel.deploy.protocol.WorkerSnapshot.ProcessSummary;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The last processes that have ended on a Worker. */
final class ProcessHistory {
  private static final Setting<Integer> RETAINED_EXECUTORS =
      Setting.integer("spark.worker.ui.retainedExecutors", 1000)
          .atLeast(0)
          .describedAs("How many ended executors a Worker lists.");
  private static final Setting<Integer> RETAINED_DRIVERS =
      Setting.integer("spark.worker.ui.retainedDrivers", 1000)
          .atLeast(0)
          .describedAs("How many ended attempts of drivers a Worker lists.");

  private final Deque<ProcessSummary> executors = new ArrayDeque<>();
  private final Deque<ProcessSummary> drivers = new ArrayDeque<>();
  private final int retainedExecutors;
  private final int retainedDrivers;

  ProcessHistory(Settings settings) {
    retainedExecutors = settings.get(RETAINED_EXECUTORS);
    retainedDrivers = settings.get(RETAINED_DRIVERS);
  }

  static ProcessSummary summarize(ProcessSpec process, String state, String note) {
    ProcessId id = process.id();
    return process instanceof ExecutorSpec executor
        ? new ProcessSummary(
            id.ownerId(),
            id.number(),
            executor.applicationName(),
            executor.user(),
            process.resources(),
            state,
            note)
        : new ProcessSummary(
            id.ownerId(),
            id.number(),
            ((DriverSpec) process).description().mainClass(),
            "",
            process.resources(),
            state,
            note);
  }

  void add(ProcessSpec process, ProcessExit exit, boolean killed) {
    boolean isExecutor = process instanceof ExecutorSpec;
    ProcessSummary summary;
    if (killed) {
      summary = summarize(process, isExecutor ? "ENDED" : "KILLED", "");
    } else if (exit.code().equals(Optional.of(0))) {
      summary = summarize(process, isExecutor ? "ENDED" : "FINISHED", "");
    } else {
      summary =
          summarize(
              process,
              exit.code().isPresent() ? "FAILED" : "ERROR",
              LogTail.removeFrom(exit.reason()));
    }
    append(
        isExecutor ? executors : drivers,
        summary,
        isExecutor ? retainedExecutors : retainedDrivers);
  }

  List<ProcessSummary> executors() {
    return List.copyOf(executors);
  }

  List<ProcessSummary> drivers() {
    return List.copyOf(drivers);
  }

  private static void append(Deque<ProcessSummary> list, ProcessSummary summary, int limit) {
    list.add(summary);
    if (list.size() > limit) {
      list.removeFirst();
    }
  }
}
