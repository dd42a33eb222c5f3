package dev.firesteel.core.scheduler.events;

import static dev.firesteel.core.scheduler.events.Events.completed;
import static dev.firesteel.core.scheduler.events.Events.jobEnded;
import static dev.firesteel.core.scheduler.events.Events.jobStarted;
import static dev.firesteel.core.scheduler.events.Events.stage;
import static dev.firesteel.core.scheduler.events.Events.submitted;
import static dev.firesteel.core.scheduler.events.Events.taskEnded;
import static dev.firesteel.core.scheduler.events.Events.taskStarted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorRemoved;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.JobStarted;
import dev.firesteel.core.scheduler.StageAttempt;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkExecutorInfo;
import org.apache.spark.SparkStageInfo;
import org.junit.jupiter.api.Test;

class StatusStoreTest {
  private final StatusStore store =
      new StatusStore(
          Settings.of(Map.of("spark.ui.retainedJobs", "2", "spark.ui.retainedStages", "3")));

  @Test
  void followsJobsAndTheirGroupsNewestFirst() {
    Map<String, String> nightly = Map.of("spark.jobGroup.id", "nightly");
    apply(
        new JobStarted(0, List.of(stage(0, 1), stage(1, 1)), nightly, 1),
        jobStarted(1),
        new JobStarted(2, List.of(), nightly, 1),
        jobEnded(0),
        new JobEnded(2, Optional.of(new Exception()), 2));

    assertThat(store.jobIdsForGroup("nightly")).containsExactly(2, 0);
    assertThat(store.jobIdsForGroup(null)).containsExactly(1);
    assertThat(store.activeJobIds()).containsExactly(1);
    assertThat(store.jobInfo(0).orElseThrow().stageIds()).containsExactly(0, 1);
    assertThat(store.jobInfo(0).orElseThrow().status()).isEqualTo(JobExecutionStatus.SUCCEEDED);
    assertThat(store.jobInfo(2).orElseThrow().status()).isEqualTo(JobExecutionStatus.FAILED);
    assertThat(store.jobInfo(3)).isEmpty();
  }

  @Test
  void countsAKilledTaskAsNeitherCompletedNorFailed() {
    StageAttempt stage = stage(0, 9);
    apply(jobStarted(0, stage), submitted(stage), taskStarted(stage));
    for (Ending ending : Ending.values()) {
      apply(taskStarted(stage), taskEnded(stage, ending));
    }

    assertThat(store.activeStages())
        .extracting(
            SparkStageInfo::numTasks,
            SparkStageInfo::numActiveTasks,
            SparkStageInfo::numCompletedTasks,
            SparkStageInfo::numFailedTasks)
        .containsExactly(tuple(9, 1, 1, 3));
  }

  @Test
  void keepsAStragglerOfAnEarlierAttemptOutOfTheLatest() {
    StageAttempt first = stage(0, 4);
    StageAttempt second = new StageAttempt(0, 1, "again", 2, Events.OUTLINE);
    apply(jobStarted(0, first), submitted(first), taskStarted(first), submitted(second));
    apply(taskEnded(first, Ending.SUCCESS), completed(first));

    assertThat(store.activeStages())
        .extracting(
            SparkStageInfo::currentAttemptId,
            SparkStageInfo::numActiveTasks,
            SparkStageInfo::numCompletedTasks)
        .containsExactly(tuple(1, 0, 0));
  }

  @Test
  void keepsTheCountsOfAStageThatALaterJobSkips() {
    StageAttempt stage = stage(0, 1);
    apply(jobStarted(0, stage), submitted(stage), taskStarted(stage));
    apply(taskEnded(stage, Ending.SUCCESS), completed(stage), jobEnded(0), jobStarted(1, stage));

    assertThat(store.stageInfo(0).orElseThrow().numCompletedTasks()).isEqualTo(1);
    assertThat(store.activeStages()).isEmpty();
  }

  @Test
  void forgetsTheOldestFinishedJobsAndStagesButNoRunningOne() {
    apply(jobStarted(0, stage(0, 1)));
    for (int id = 1; id <= 10; id++) {
      apply(jobStarted(id, stage(0, 1), stage(id, 1)), submitted(stage(id, 1)), jobEnded(id));
    }

    assertThat(store.jobIdsForGroup(null)).containsExactly(10, 9, 0);
    assertThat(IntStream.rangeClosed(0, 10).filter(id -> store.stageInfo(id).isPresent()))
        .containsExactly(0, 8, 9, 10);
    assertThat(store.activeStages()).isEmpty();
  }

  @Test
  void listsTheDriverAndThenTheLiveExecutors() {
    apply(
        new ExecutorAdded("0", "left", 7, 1, 1, 500, Map.of(), Map.of(), 1),
        new ExecutorAdded("1", "right", 8, 1, 1, 500, Map.of(), Map.of(), 1),
        new ExecutorRemoved("1", "lost", 2),
        new SchedulerEvent.BlockUpdated("0", 3, 0, true, 120, false, 120, 999),
        taskStarted(stage(0, 1)));

    assertThat(store.executorInfos())
        .extracting(
            SparkExecutorInfo::host,
            SparkExecutorInfo::numRunningTasks,
            SparkExecutorInfo::cacheSize,
            SparkExecutorInfo::totalOnHeapStorageMemory)
        .containsExactly(tuple("localhost", 0, 0L, 0L), tuple("left", 1, 120L, 500L));
  }

  private void apply(SchedulerEvent... events) {
    List.of(events).forEach(store::apply);
  }
}
