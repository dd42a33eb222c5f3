package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.monitoring.status.TaskStatus;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Notice;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** Which of a stage's tasks read much more, or take much longer, than their successful peers. */
final class Skew {
  private static final int TIMES_THE_MEDIAN = 3;

  /** Less than this is lost in the noise of warming up and of collections. */
  private static final long NOTICEABLE_MILLIS = 200;

  private static final int FEWEST_PEERS = 3;
  private static final long NOTICEABLE_RECORDS = 1000;
  private static final long NOTICEABLE_BYTES = 1 << 20;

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

  Optional<Notice> stragglers() {
    List<TaskStatus> stragglers = tasks.stream().filter(this::isStraggler).toList();
    return stragglers.stream()
        .max(Comparator.comparingLong(task -> task.millis(now)))
        .map(
            slowest ->
                new Notice(Formats.count(stragglers.size(), "straggler") + ".", describe(slowest)));
  }

  /** Names the partition that has read far more than the others, even if its task still runs. */
  Optional<String> ofData() {
    return heaviest(
            Measure::recordsRead, NOTICEABLE_RECORDS, records -> Formats.count(records, "record"))
        .or(() -> heaviest(Measure::bytesRead, NOTICEABLE_BYTES, Formats::bytes));
  }

  private Optional<String> heaviest(
      ToLongFunction<TaskUsage> measure, long noticeable, LongFunction<String> format) {
    ToLongFunction<TaskStatus> read = task -> measure.applyAsLong(task.usage());
    TaskStatus heaviest = tasks.stream().max(Comparator.comparingLong(read)).orElse(null);
    if (heaviest == null) {
      return Optional.empty();
    }
    int partition = heaviest.attempt().partition();
    // Among two or three, the heaviest would be its own median.
    List<TaskStatus> others =
        succeeded.stream().filter(task -> task.attempt().partition() != partition).toList();
    long most = read.applyAsLong(heaviest);
    long usual = new Distribution(others, read).at(0.5);
    boolean standsOut =
        (most > TIMES_THE_MEDIAN * usual && most - usual >= noticeable)
            || (most > 2 * usual && isStraggler(heaviest));
    if (others.isEmpty() || !standsOut) {
      return Optional.empty();
    }
    return Optional.of(
        "Partition %d %s, against a median of %s in the others."
            .formatted(
                partition,
                (heaviest.state() == TaskStatus.State.RUNNING
                        ? "is still running, and has read "
                        : "read ")
                    + format.apply(most),
                format.apply(usual)));
  }

  private String describe(TaskStatus slowest) {
    return "Partition %d %s %s on executor %s, against a median of %s."
        .formatted(
            slowest.attempt().partition(),
            slowest.state() == TaskStatus.State.RUNNING ? "has run for" : "took",
            Formats.duration(slowest.millis(now)),
            slowest.attempt().executorId(),
            Formats.duration(median));
  }
}
