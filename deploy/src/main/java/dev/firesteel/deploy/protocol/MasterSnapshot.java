package dev.firesteel.deploy.protocol;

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

  public record WorkerSummary(
      WorkerDescription description, WorkerStatus state, Resources used, long lastHeartbeat) {}

  /**
   * @param cores those that its executors hold, or held at its end
   * @param note why it waits or has ended, or ""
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
      String note,
      List<ExecutorSummary> executors) {}

  /**
   * @param state LAUNCHING, RUNNING, DECOMMISSIONED, EXITED or KILLED
   */
  public record ExecutorSummary(
      int id,
      String workerId,
      Optional<String> workerWebUiUrl,
      Resources resources,
      String state) {}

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
