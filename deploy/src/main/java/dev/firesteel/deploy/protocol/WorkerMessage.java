package dev.firesteel.deploy.protocol;

import dev.firesteel.rpc.Protocol;
import dev.firesteel.rpc.Request;
import java.util.List;
import java.util.Optional;

/** What the Master tells a Worker. */
public sealed interface WorkerMessage {
  String ENDPOINT = "Worker";
  Protocol<WorkerMessage> PROTOCOL = Protocol.of(WorkerMessage.class);

  /**
   * Every process that the Worker is to run; it ends all others. Sent when the list changes, and in
   * answer to each heartbeat.
   *
   * @param revision grows with each assignment of a term
   * @param kept executors to leave as they are, since their drivers have yet to reach this Master
   * @param last whether the Master knows that the Worker is draining, and will add nothing
   */
  record Assignment(
      long term,
      long revision,
      List<ProcessSpec> processes,
      List<ProcessId> kept,
      boolean last,
      Optional<String> masterWebUiUrl)
      implements WorkerMessage {}

  record WorkerSnapshotRequest() implements WorkerMessage, Request<WorkerSnapshot> {}

  /**
   * Asks where a process's output is. The answer is a file inside the work folder, or nothing.
   *
   * @param ownerId an application's id, or a driver's
   * @param executor absent for a driver
   * @param stream {@code stdout} or {@code stderr}
   */
  record LogFileRequest(String ownerId, Optional<Integer> executor, String stream)
      implements WorkerMessage, Request<Optional<String>> {}
}
