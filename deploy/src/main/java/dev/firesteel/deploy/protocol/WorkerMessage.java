package dev.firesteel.deploy.protocol;

import dev.firesteel.rpc.Protocol;
import java.util.List;

/** What the Master tells a Worker. */
public sealed interface WorkerMessage {
  String ENDPOINT = "Worker";
  Protocol<WorkerMessage> PROTOCOL = Protocol.of(WorkerMessage.class);

  /**
   * Every executor that the Worker is to run; it ends all others. Sent when the list changes, and
   * in answer to each heartbeat.
   *
   * @param revision grows with each assignment that a Master sends
   */
  record Assignment(long revision, List<ExecutorSpec> executors) implements WorkerMessage {}
}
