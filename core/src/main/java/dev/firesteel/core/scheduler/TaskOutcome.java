package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.shuffle.MapOutput;
import java.util.Optional;

/** How a task ended. Accumulator updates are serialized, and empty if there are none. */
public sealed interface TaskOutcome {
  record Result(Parcel records, byte[] accumulators) implements TaskOutcome {}

  record MapWritten(MapOutput output, byte[] accumulators) implements TaskOutcome {}

  /** {@code exception} is serialized, or empty. No retry can cure a permanent failure. */
  record Failed(String description, byte[] exception, Optional<Thrown> thrown, boolean permanent)
      implements TaskOutcome {
    /** A failure that the engine found, with no exception behind it. */
    public Failed(String description, boolean permanent) {
      this(description, new byte[0], Optional.empty(), permanent);
    }
  }

  /** {@code holder} is an executor's id, or a fallback file. */
  record FetchFailed(int shuffleId, String holder, String description) implements TaskOutcome {}

  record Killed(String reason) implements TaskOutcome {}
}
