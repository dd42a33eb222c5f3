package dev.firesteel.deploy.protocol;

import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.rpc.Protocol;
import dev.firesteel.rpc.Request;
import java.util.List;
import java.util.Optional;

/** What Workers and drivers tell the Master. */
public sealed interface MasterMessage {
  String ENDPOINT = "Master";
  Protocol<MasterMessage> PROTOCOL = Protocol.of(MasterMessage.class);

  /**
   * Keeps a Worker alive, and registers it if the Master does not know it, or no longer does.
   *
   * @param connection counts the Worker's connections, so that the Master answers on the newest
   * @param exits those of processes that the Worker's last assignment still lists
   */
  record WorkerHeartbeat(
      WorkerDescription worker, int connection, boolean draining, List<ProcessExit> exits)
      implements MasterMessage {}

  /** Asks for an id. A connection carries one application, so asking again gives the same one. */
  record RegisterApplication(ApplicationDescription description) implements MasterMessage {}

  /**
   * Keeps an application alive, and tells a new leader all that is not stored about it.
   *
   * @param term the newest that the driver has heard of, to which {@code lossesSeen} belongs
   * @param sequence counts the driver's heartbeats
   * @param driverId present in cluster mode
   * @param wantedExecutors absent until executors would be let in
   * @param connected executors that have reached the driver, and are not known to be lost
   * @param abandoned executors to kill
   * @param lossesSeen the sequence number of the last loss that the driver has heard of
   */
  record ApplicationHeartbeat(
      String applicationId,
      long term,
      long sequence,
      LaunchOptions launch,
      Optional<String> driverId,
      Optional<String> webUiUrl,
      Optional<Integer> wantedExecutors,
      List<Integer> connected,
      List<Integer> abandoned,
      int lossesSeen)
      implements MasterMessage {}

  record UnregisterApplication(String applicationId, ApplicationOutcome outcome)
      implements MasterMessage {}

  record BoundPortsRequest() implements MasterMessage, Request<BoundPortsResponse> {}

  /** The ports that a Master listens on. A service that has no listener has no port. */
  record BoundPortsResponse(int rpcPort, Optional<Integer> webUiPort, Optional<Integer> restPort) {}

  record MasterSnapshotRequest() implements MasterMessage, Request<MasterSnapshot> {}

  /** What an operator asks of the leader. */
  sealed interface Action extends MasterMessage, Request<Outcome> {}

  record SubmitDriver(DriverDescription description) implements Action {}

  record DriverStatusRequest(String driverId) implements Action {}

  record KillDriver(String driverId) implements Action {}

  record KillAllDrivers() implements Action {}

  /** Forgets the drivers and applications that have ended. */
  record ClearCompleted() implements Action {}

  record KillApplication(String applicationId) implements Action {}

  /** The program has failed after it stopped its context. */
  record CorrectOutcome(String applicationId, ApplicationOutcome outcome) implements Action {}

  /**
   * @param leading false from a standby, which has done nothing: ask another Master
   * @param driver the one that was submitted, asked about or killed, if it is known
   */
  record Outcome(
      boolean leading, boolean success, String message, Optional<DriverSummary> driver) {}
}
