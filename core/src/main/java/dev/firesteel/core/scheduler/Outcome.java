package dev.firesteel.core.scheduler;

import dev.firesteel.core.shuffle.MapOutput;

/** How a task ended. Accumulator updates are serialized, and empty if there are none. */
public sealed interface Outcome {
  record Result(Parcel records, byte[] accumulators) implements Outcome {}

  record MapWritten(MapOutput output, byte[] keySamples, byte[] accumulators) implements Outcome {}

  /** {@code exception} is serialized, or empty. No retry can cure a permanent failure. */
  record Failed(String description, byte[] exception, boolean permanent) implements Outcome {}

  record FetchFailed(int shuffleId, String executorId, String description) implements Outcome {}

  record Killed(String reason) implements Outcome {}
}
