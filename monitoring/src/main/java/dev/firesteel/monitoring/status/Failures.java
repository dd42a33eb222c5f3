package dev.firesteel.monitoring.status;

import dev.firesteel.common.LogTail;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.Thrown;
import dev.firesteel.core.scheduler.events.JobStatus;
import dev.firesteel.core.scheduler.events.StageStatus;
import dev.firesteel.core.scheduler.events.StatusStore;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Why jobs failed, and the latest ways in which tasks did. Tasks of a stage that fail alike count
 * as one.
 */
public final class Failures {
  static final int RETAINED = 200;
  static final int TEXT_LENGTH = 32 * 1024;

  /** {@code first} is the first of {@code count} tasks that failed with this trace. */
  public record Failure(TaskAttempt first, String trace, long count) {}

  private record Kind(int stageId, int attempt, String trace) {}

  private final Map<Kind, Failure> oldestFirst = new LinkedHashMap<>();
  private final NavigableMap<Integer, String> tracesOfJobs = new TreeMap<>();
  private final StatusStore store;

  Failures(StatusStore store) {
    this.store = store;
  }

  /** Keeps both ends of a long text: a trace has its root cause last. */
  public static String bounded(String text) {
    return StringUtils.abbreviateMiddle(LogTail.removeFrom(text), "\n[…]\n", TEXT_LENGTH);
  }

  void jobEnded(JobEnded end) {
    end.failure()
        .ifPresent(
            failure ->
                tracesOfJobs.put(end.jobId(), bounded(ExceptionUtils.getStackTrace(failure))));
    while (!tracesOfJobs.isEmpty() && store.job(tracesOfJobs.firstKey()).isEmpty()) {
      tracesOfJobs.pollFirstEntry();
    }
  }

  /** A stack trace, or "". */
  public String of(JobStatus job) {
    return tracesOfJobs.getOrDefault(job.id(), "");
  }

  void taskFailed(TaskEnded end) {
    String trace = bounded(end.thrown().map(Thrown::stackTrace).orElse(end.reason()));
    StageAttempt stage = end.task().stage();
    Kind kind = new Kind(stage.stageId(), stage.attemptNumber(), trace);
    Failure before = oldestFirst.remove(kind);
    oldestFirst.put(
        kind,
        before == null
            ? new Failure(end.task(), trace, 1)
            : new Failure(before.first, trace, before.count + 1));
    if (oldestFirst.size() > RETAINED) {
      oldestFirst.remove(oldestFirst.keySet().iterator().next());
    }
  }

  /** By when each kind first came, so that the order holds still while someone reads. */
  public List<Failure> newestFirst() {
    return oldestFirst.values().stream()
        .sorted(Comparator.comparingLong(failure -> -failure.first.taskId()))
        .toList();
  }

  public List<Failure> of(StageStatus stage) {
    return newestFirst().stream()
        .filter(
            failure ->
                failure.first.stage().stageId() == stage.id()
                    && failure.first.stage().attemptNumber() == stage.attempt())
        .toList();
  }
}
