package dev.firesteel.monitoring.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.LogTail;
import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.Locality;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.BlockUpdated;
import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.SchedulerEvent.EventsDropped;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorRemoved;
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
import dev.firesteel.core.scheduler.Thrown;
import dev.firesteel.core.scheduler.events.ExecutorStatus;
import dev.firesteel.core.scheduler.events.JobStatus;
import dev.firesteel.core.scheduler.events.StageStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkException;
import org.junit.jupiter.api.Test;

class ApplicationStatusTest {
  private ApplicationStatus status = statusWith(Map.of());
  private long nextTask;

  @Test
  void keepsOnlyTheLatestJobsStagesAndTasksButCountsAll() {
    status =
        statusWith(
            Map.of(
                "spark.ui.retainedJobs",
                "2",
                "spark.ui.retainedStages",
                "3",
                "spark.ui.retainedTasks",
                "15"));

    for (int id = 0; id < 10; id++) {
      runJob(id, stage(id, 10));
    }

    assertThat(status.store().jobs()).extracting(JobStatus::id).containsExactly(9, 8);
    assertThat(status.store().jobsThatAre(JobStatus.State.SUCCEEDED)).isEqualTo(10);
    assertThat(status.store().stages()).extracting(StageStatus::id).containsExactly(9, 8, 7);
    assertThat(status.store().stages())
        .extracting(stage -> status.tasks().of(stage).size())
        .containsExactly(10, 5, 0);
    assertThat(status.store().stages()).allMatch(stage -> stage.tally().succeeded() == 10);
  }

  @Test
  void showsWhyAProcessEndedButNoLineOfItsLog() {
    String reason = "It exited with code 1." + LogTail.FOLLOWS + "private";
    StageAttempt stage = stage(0, 1);
    status.apply(new JobStarted(0, List.of(stage), Map.of(), 1));

    status.apply(new SchedulerEvent.JobEnded(0, Optional.of(new SparkException(reason)), 2));

    assertThat(status.failures().of(status.store().job(0).orElseThrow()))
        .contains("code 1")
        .doesNotContain("private");
  }

  @Test
  void keepsWhatStillRunsWhateverTheLimits() {
    status =
        statusWith(
            Map.of(
                "spark.ui.retainedJobs",
                "0",
                "spark.ui.retainedStages",
                "0",
                "spark.ui.retainedTasks",
                "0"));
    StageAttempt running = stage(0, 1);
    status.apply(new JobStarted(0, List.of(running), Map.of(), 1));
    status.apply(new StageSubmitted(running, Map.of(), 1));
    status.apply(new TaskStarted(task(running)));

    runJob(1, stage(1, 3));

    assertThat(status.store().jobs()).extracting(JobStatus::id).containsExactly(0);
    assertThat(status.store().stages())
        .singleElement()
        .satisfies(stage -> assertThat(status.tasks().of(stage)).hasSize(1));
  }

  @Test
  void skipsAncestorsAsSoonAsAStageRunsAndTakesThatBackIfTheyDo() {
    StageAttempt middle = stage(1, 20, 0);
    StageAttempt last = stage(2, 3, 1);
    status.apply(new JobStarted(0, List.of(stage(0, 10), middle, last), Map.of(), 1));
    JobStatus job = status.store().job(0).orElseThrow();

    status.apply(new StageSubmitted(last, Map.of(), 2));
    assertThat(job.progress().skippedTasks()).isEqualTo(30);

    status.apply(new StageSubmitted(middle, Map.of(), 3));
    assertThat(job.progress().skippedTasks()).isEqualTo(10);
    assertThat(status.store().stages())
        .extracting(StageStatus::state)
        .containsExactly(
            StageStatus.State.ACTIVE, StageStatus.State.ACTIVE, StageStatus.State.SKIPPED);
  }

  @Test
  void skippedStagesDoNotCrowdOutThoseThatRan() {
    status = statusWith(Map.of("spark.ui.retainedStages", "2"));
    runJob(0, stage(0, 1));

    runJob(1, stage(1, 1), stage(2, 1, 1), stage(3, 1, 2), stage(4, 1, 3));

    assertThat(status.store().stages()).extracting(StageStatus::id).containsExactly(4, 0);
  }

  @Test
  void anEndWhoseStartWasDroppedLeavesNoNegativeCount() {
    StageAttempt stage = stage(0, 1);
    status.apply(executor("0"));
    status.apply(new StageSubmitted(stage, Map.of(), 1));
    status.apply(new EventsDropped(2));
    status.apply(
        new TaskEnded(task(stage), Ending.SUCCESS, "", Optional.empty(), TaskUsage.NONE, 2));
    status.apply(new JobEnded(0, Optional.empty(), 3));

    assertThat(status.droppedEvents()).isEqualTo(2);
    assertThat(
            List.of(
                status.store().stages().get(0).tally(), status.store().executors().get(0).tally()))
        .allMatch(tally -> tally.active() == 0 && tally.succeeded() == 1);
  }

  @Test
  void countsLikeFailuresAsOneAndBoundsTheRest() {
    StageAttempt stage = stage(0, 1);
    for (int i = 0; i < 2 * Failures.RETAINED; i++) {
      fail(stage, "different " + i);
      fail(stage, "start" + "x".repeat(2 * Failures.TEXT_LENGTH) + "root cause");
    }

    List<Failures.Failure> failures = status.failures().newestFirst();
    Failures.Failure recurring = failures.get(failures.size() - 1);
    assertThat(failures).hasSize(Failures.RETAINED);
    assertThat(recurring.count()).isEqualTo(2 * Failures.RETAINED);
    assertThat(recurring.trace())
        .startsWith("start")
        .endsWith("root cause")
        .hasSize(Failures.TEXT_LENGTH);
  }

  @Test
  void aLostExecutorTakesItsBlocksAlongAndIsForgottenInTurn() {
    status = statusWith(Map.of("spark.ui.retainedDeadExecutors", "1"));
    for (String id : List.of("0", "1", "2")) {
      status.apply(executor(id));
      status.apply(new BlockUpdated(id, 5, 0, true, 50, true, 100, 50));
    }

    status.apply(new ExecutorRemoved("0", "lost", 2));
    status.apply(new ExecutorRemoved("1", "lost", 3));

    assertThat(status.store().executors()).extracting(ExecutorStatus::id).containsExactly("1", "2");
    assertThat(status.store().executors())
        .extracting(ExecutorStatus::diskUsed)
        .containsExactly(0L, 50L);
    assertThat(status.storage().blocksByExecutor()).isEqualTo(Map.of("2", 1L));
  }

  @Test
  void countsPartitionsAndNotAttemptsWhenOutputIsLost() {
    StageAttempt map = stage(0, 4);
    StageAttempt reduce = stage(1, 2, 0);
    status.apply(new JobStarted(0, List.of(map, reduce), Map.of(), 1));
    JobStatus job = status.store().job(0).orElseThrow();
    run(map, 0, 1, 2, 3);
    StageAttempt again = new StageAttempt(0, 1, "stage", 2, map.outline());

    status.apply(new StageSubmitted(again, Map.of(), 3));
    assertThat(job.progress().donePartitions()).isEqualTo(2);

    run(again, 1, 3);
    run(reduce, 0, 1, 1);
    status.apply(new JobEnded(0, Optional.empty(), 4));
    assertThat(job.progress()).isEqualTo(new JobStatus.Progress(0, 2, 0, 0, 0, 0, 0, 6, 2));
    assertThat(job.tally().succeeded()).isEqualTo(9);
  }

  @Test
  void aFailedJobKeepsTheStagesThatItNeverReachedApartFromThoseThatItSkipped() {
    StageAttempt failing = stage(1, 2, 0);
    status.apply(new JobStarted(0, List.of(stage(0, 5), failing, stage(2, 7, 1)), Map.of(), 1));
    status.apply(new StageSubmitted(failing, Map.of(), 1));
    status.apply(new StageCompleted(failing, Optional.of("Task 0 failed"), 1, 2));
    status.apply(new JobEnded(0, Optional.of(new SparkException("Job aborted")), 2));

    assertThat(status.store().job(0).orElseThrow().progress())
        .isEqualTo(new JobStatus.Progress(0, 0, 1, 1, 1, 5, 7, 0, 0));
    assertThat(status.store().stages())
        .extracting(StageStatus::state)
        .containsExactly(
            StageStatus.State.NOT_REACHED, StageStatus.State.FAILED, StageStatus.State.SKIPPED);
  }

  @Test
  void aStageThatAnotherJobStillNeedsOutlivesAKilledJob() {
    StageAttempt shared = stage(1, 1, 0);
    status.apply(new JobStarted(0, List.of(stage(0, 1), shared, stage(2, 1, 1)), Map.of(), 1));
    status.apply(new JobStarted(1, List.of(stage(0, 1), shared, stage(3, 1, 1)), Map.of(), 1));
    status.apply(
        new JobEnded(0, Optional.of(new SparkException("Job 0 cancelled from the web UI")), 2));

    assertThat(status.store().jobs())
        .extracting(JobStatus::state)
        .containsExactly(JobStatus.State.RUNNING, JobStatus.State.KILLED);
    assertThat(status.store().stage(1, 0).orElseThrow().state())
        .isEqualTo(StageStatus.State.PENDING);
    assertThat(status.store().stage(2, 0).orElseThrow().state())
        .isEqualTo(StageStatus.State.NOT_REACHED);
  }

  @Test
  void aFailedTaskOutlastsTheSuccessesAfterIt() {
    status = statusWith(Map.of("spark.ui.retainedTasks", "10"));
    StageAttempt stage = stage(0, 100);
    status.apply(new StageSubmitted(stage, Map.of(), 1));
    fail(stage, "early");
    for (int partition = 0; partition < 100; partition++) {
      succeed(stage, partition);
    }

    assertThat(status.tasks().of(status.store().stages().get(0)))
        .hasSize(10)
        .first()
        .extracting(TaskStatus::state)
        .isEqualTo(TaskStatus.State.FAILED);
  }

  @Test
  void letsGoOfTheTasksOfForgottenStages() {
    status = statusWith(Map.of("spark.ui.retainedStages", "10"));
    for (int id = 0; id < 5000; id++) {
      runJob(id, stage(id, 1));
    }

    assertThat(status.tasks().size()).isLessThan(200);
  }

  private void run(StageAttempt stage, int... partitions) {
    if (status
        .store()
        .stage(stage.stageId(), stage.attemptNumber())
        .filter(StageStatus::hasRun)
        .isEmpty()) {
      status.apply(new StageSubmitted(stage, Map.of(), 1));
    }
    for (int partition : partitions) {
      succeed(stage, partition);
    }
    status.apply(new StageCompleted(stage, Optional.empty(), 1, 2));
  }

  private void succeed(StageAttempt stage, int partition) {
    TaskAttempt task =
        new TaskAttempt(
            nextTask++, stage, partition, partition, 0, false, "0", "host", Locality.ANY, 1);
    status.apply(new TaskStarted(task));
    status.apply(new TaskEnded(task, Ending.SUCCESS, "", Optional.empty(), TaskUsage.NONE, 2));
  }

  /** Runs only the last stage. */
  private void runJob(int id, StageAttempt... stages) {
    StageAttempt last = stages[stages.length - 1];
    status.apply(new JobStarted(id, List.of(stages), Map.of(), 1));
    status.apply(new StageSubmitted(last, Map.of(), 1));
    for (int i = 0; i < last.numTasks(); i++) {
      TaskAttempt task = task(last);
      status.apply(new TaskStarted(task));
      status.apply(new TaskEnded(task, Ending.SUCCESS, "", Optional.empty(), TaskUsage.NONE, 2));
    }
    status.apply(new StageCompleted(last, Optional.empty(), 1, 2));
    status.apply(new JobEnded(id, Optional.empty(), 2));
  }

  private void fail(StageAttempt stage, String trace) {
    status.apply(
        new TaskEnded(
            task(stage),
            Ending.EXCEPTION,
            "",
            Optional.of(new Thrown("", "", trace)),
            TaskUsage.NONE,
            2));
  }

  private TaskAttempt task(StageAttempt stage) {
    return new TaskAttempt(nextTask++, stage, 0, 0, 0, false, "0", "host", Locality.ANY, 1);
  }

  private static StageAttempt stage(int id, int tasks, Integer... parents) {
    return new StageAttempt(
        id, 0, "stage", tasks, new StageOutline(false, List.of(parents), "", List.of()));
  }

  private static ExecutorAdded executor(String id) {
    return new ExecutorAdded(id, "host", 1, 1, 1, 100, Map.of(), Map.of(), 1);
  }

  private static ApplicationStatus statusWith(Map<String, String> settings) {
    return new ApplicationStatus(
        Settings.of(settings),
        new ApplicationHeader(
            "id",
            "",
            "name",
            1,
            Map.of(),
            new Environment("", "", Map.of(), Map.of(), Map.of(), List.of())));
  }
}
