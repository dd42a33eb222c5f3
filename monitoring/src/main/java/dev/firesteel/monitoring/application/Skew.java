package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.monitoring.status.TaskStatus;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Notice;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Which of a stage's tasks take much longer than their successful peers. */
final class Skew {
  private static final int TIMES_THE_MEDIAN = 3;

  /** Less than this is lost in the noise of warming up and of collections. */
  private static final long NOTICEABLE_MILLIS = 200;

  private static final int FEWEST_PEERS = 3;

  private final List<TaskStatus> tasks;
  private final List<TaskStatus> succeeded;
  private final long now;
  private final long median;

  Skew(List<TaskStatus> tasks, long now) {
    this.tasks = tasks;
    this.now = now;
    succeeded = tasks.stream().filter(task -> task.state() == TaskStatus.State.SUCCESS).toList();
    median = new Distribution(succeeded, task -> task.millis(now)).at(0.5);
  }

  List<TaskStatus> succeeded() {
    return succeeded;
  }

  boolean isStraggler(TaskStatus task) {
    return (task.state() == TaskStatus.State.SUCCESS || task.state() == TaskStatus.State.RUNNING)
        && succeeded.size() >= FEWEST_PEERS
        && task.millis(now) > Math.max(TIMES_THE_MEDIAN * median, median + NOTICEABLE_MILLIS);
  }

  Optional<Notice> notice() {
    List<TaskStatus> stragglers = tasks.stream().filter(this::isStraggler).toList();
    return stragglers.stream()
        .max(Comparator.comparingLong(task -> task.millis(now)))
        .map(
            slowest ->
                new Notice(Formats.count(stragglers.size(), "straggler") + ".", describe(slowest)));
  }

  private String describe(TaskStatus slowest) {
    String time =
        "Partition %d %s %s on executor %s, against a median of %s."
            .formatted(
                slowest.attempt().partition(),
                slowest.state() == TaskStatus.State.RUNNING ? "has run for" : "took",
                Formats.duration(slowest.millis(now)),
                slowest.attempt().executorId(),
                Formats.duration(median));
    long read = recordsRead(slowest.usage());
    long usual = new Distribution(succeeded, task -> recordsRead(task.usage())).at(0.5);
    return read > 2 * usual
        ? time
            + " It read %s, against %s: the data is skewed."
                .formatted(Formats.count(read, "record"), Formats.count(usual))
        : time;
  }

  static long recordsRead(TaskUsage usage) {
    return usage.inputRecords() + usage.shuffleReadRecords();
  }
}
