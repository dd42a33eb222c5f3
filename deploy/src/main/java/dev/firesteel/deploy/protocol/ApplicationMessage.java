package dev.firesteel.deploy.protocol;

import dev.firesteel.rpc.Protocol;
import java.util.List;
import java.util.Optional;

/** What the Master tells an application's driver. */
public sealed interface ApplicationMessage {
  String ENDPOINT = "AppClient";
  Protocol<ApplicationMessage> PROTOCOL = Protocol.of(ApplicationMessage.class);

  String applicationId();

  long term();

  /**
   * Answers each registration and heartbeat, and is also sent when an executor is lost.
   *
   * @param grantedCores those of all its executors, started or not; absent until it asks for some
   * @param losses those that the driver has not yet acknowledged, oldest first
   * @param draining executors whose Workers are about to stop
   * @param waitingBecause present when the application has been without executors for a while
   */
  record ApplicationStatus(
      String applicationId,
      long term,
      Optional<Integer> grantedCores,
      List<ExecutorLoss> losses,
      List<Integer> draining,
      Optional<String> waitingBecause)
      implements ApplicationMessage {}

  /** The application will get no more executors. */
  record ApplicationFailed(String applicationId, long term, String reason)
      implements ApplicationMessage {}
}
