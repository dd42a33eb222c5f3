package dev.firesteel.deploy.protocol;

import java.util.List;
import java.util.Optional;

/** A Worker's state at one moment. It holds no secret. */
public record WorkerSnapshot(
    WorkerDescription description,
    Optional<String> masterUrl,
    Optional<String> masterWebUiUrl,
    boolean draining,
    Resources used,
    List<ProcessSummary> executors,
    List<ProcessSummary> finishedExecutors,
    List<ProcessSummary> drivers,
    List<ProcessSummary> finishedDrivers) {
  /**
   * @param ownerId an executor's application's id, or a driver's own
   * @param number an executor's id, or a driver's attempt, from 0
   * @param name an executor's application's, or a driver's main class
   * @param user "" for a driver
   * @param state RUNNING, FAILED or ERROR; ENDED for an executor; FINISHED or KILLED for a driver
   * @param note why it has failed, or ""
   */
  public record ProcessSummary(
      String ownerId,
      int number,
      String name,
      String user,
      Resources resources,
      String state,
      String note) {}
}
