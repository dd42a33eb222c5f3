package dev.firesteel.deploy.protocol;

import dev.firesteel.core.cluster.ApplicationOutcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Master's state at one moment. It holds no secret. Times are epoch milliseconds. */
public record MasterSnapshot(
    String url,
    Status status,
    List<WorkerSummary> workers,
    List<ApplicationSummary> activeApplications,
    List<ApplicationSummary> completedApplications,
    List<DriverSummary> activeDrivers,
    List<DriverSummary> completedDrivers) {
  public enum Status {
    STANDBY,
    RECOVERING,
    ALIVE
  }

  public enum WorkerStatus {
    ALIVE,
    DECOMMISSIONED,
    UNKNOWN,
    DEAD
  }

  public enum ApplicationPhase {
    WAITING,
    RUNNING,
    UNKNOWN,
    FINISHED,
    FAILED,
    KILLED
  }

  /**
   * @param loss what happened to a dead one, unless it was stopped
   */
  public record WorkerSummary(
      WorkerDescription description,
      WorkerStatus state,
      Resources used,
      long lastHeartbeat,
      Optional<String> loss) {}

  /**
   * @param cores those that its executors hold, or held at its end
   * @param note why it waits, or ""
   * @param outcome present once it has ended. The state is Spark's, which is FINISHED however a
   *     driver has gone.
   * @param executors the live ones, and then the last that were lost
   */
  public record ApplicationSummary(
      String id,
      String name,
      String user,
      ApplicationPhase state,
      long startTime,
      Optional<Long> endTime,
      int cores,
      Optional<Integer> maxCores,
      Demand perExecutor,
      Optional<String> webUiUrl,
      Optional<String> driverId,
      String note,
      Optional<ApplicationOutcome> outcome,
      List<ExecutorSummary> executors) {
    public ApplicationSummary withOutcome(Optional<ApplicationOutcome> other) {
      return new ApplicationSummary(
          id,
          name,
          user,
          state,
          startTime,
          endTime,
          cores,
          maxCores,
          perExecutor,
          webUiUrl,
          driverId,
          note,
          other,
          executors);
    }
  }

  public enum ExecutorState {
    LAUNCHING,
    RUNNING,
    DECOMMISSIONED,
    /** Was no longer needed. */
    ENDED,
    /** Crashed, or never reached its driver. */
    FAILED,
    /** Went with its Worker. */
    LOST;

    public boolean hasEnded() {
      return compareTo(ENDED) >= 0;
    }
  }

  /**
   * @param note why it has ended, or ""
   */
  public record ExecutorSummary(
      int id, WorkerDescription worker, Resources resources, ExecutorState state, String note) {}

  /**
   * @param worker the one that runs it, or ran it last
   * @param addresses of the custom resources that it was given there
   * @param note why it waits or has ended, or ""
   */
  public record DriverSummary(
      String id,
      String mainClass,
      DriverState state,
      long submitTime,
      Demand demand,
      boolean supervised,
      int attempts,
      Optional<WorkerDescription> worker,
      Map<String, List<String>> addresses,
      Optional<Integer> exitCode,
      String note) {}
}
