package dev.firesteel.deploy.worker;

import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;

/** Something that {@link WorkerState} wants done. */
public sealed interface WorkerCommand {
  /**
   * @param master its place in the URL, or {@link Leader#ALL}
   */
  record TellMaster(int master, MasterMessage message) implements WorkerCommand {}

  /** No leader has been heard for long: close all connections, and make new ones. */
  record Reconnect() implements WorkerCommand {}

  /** Must be answered by one {@link WorkerState#exited}, even if no process starts. */
  record Launch(ProcessSpec process) implements WorkerCommand {}

  record Kill(ProcessId process) implements WorkerCommand {}

  /** Draining is over, and the Worker is to stop. */
  record Drained() implements WorkerCommand {}
}
