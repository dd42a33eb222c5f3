package dev.firesteel.monitoring.application;

import dev.firesteel.monitoring.status.TaskStatus;
import java.util.List;
import java.util.function.ToLongFunction;

/** The values of one measure over some tasks. */
final class Distribution {
  private final long[] sorted;

  Distribution(List<TaskStatus> tasks, ToLongFunction<TaskStatus> measure) {
    sorted = tasks.stream().mapToLong(measure).sorted().toArray();
  }

  /** The value that this fraction of the tasks lies below; 0 if there are none. */
  long at(double fraction) {
    return sorted.length == 0
        ? 0
        : sorted[Math.min(sorted.length - 1, (int) (fraction * sorted.length))];
  }
}
