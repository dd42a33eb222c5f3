package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.Locality;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.JobStarted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageSubmitted;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskStarted;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.StageOutline;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Short ways to write the scheduler's events. */
final class Events {
  static final long START = 1_000;
  static final long END = 1_250;
  static final TaskUsage USAGE = new TaskUsage(7_000_000, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);

  static final StageOutline OUTLINE = new StageOutline(false, List.of(), "", List.of());

  private Events() {}

  static StageAttempt stage(int id, int tasks) {
    return new StageAttempt(id, 0, "stage " + id, tasks, OUTLINE);
  }

  static SchedulerEvent jobStarted(int id, StageAttempt... stages) {
    return new JobStarted(id, List.of(stages), Map.of(), START);
  }

  static SchedulerEvent jobEnded(int id) {
    return new JobEnded(id, Optional.empty(), END);
  }

  static SchedulerEvent submitted(StageAttempt stage) {
    return new StageSubmitted(stage, Map.of(), START);
  }

  static SchedulerEvent completed(StageAttempt stage) {
    return new StageCompleted(stage, Optional.empty(), START, END);
  }

  static SchedulerEvent taskStarted(StageAttempt stage) {
    return new TaskStarted(task(stage));
  }

  static SchedulerEvent taskEnded(StageAttempt stage, Ending ending) {
    return new TaskEnded(
        task(stage), ending, ending == Ending.SUCCESS ? "" : "why", Optional.empty(), USAGE, END);
  }

  private static TaskAttempt task(StageAttempt stage) {
    return new TaskAttempt(42, stage, 1, 5, 2, false, "0", "host", Locality.ANY, START);
  }
}
