package dev.firesteel.deploy.worker;

import dev.firesteel.deploy.protocol.ExecutorId;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.MasterMessage;

/** Something that {@link WorkerState} wants done. */
public sealed interface WorkerCommand {
  record TellMaster(MasterMessage message) implements WorkerCommand {}

  /** Close the connection, whose Master has gone silent, and look for a Master again. */
  record Reconnect() implements WorkerCommand {}

  /** Must be answered by one {@link WorkerState#exited}, even if no process starts. */
  record Launch(ExecutorSpec executor) implements WorkerCommand {}

  record Kill(ExecutorId executor) implements WorkerCommand {}
}
