package dev.firesteel.core.scheduler;

import static dev.firesteel.core.scheduler.Bench.mapStage;
import static dev.firesteel.core.scheduler.Bench.ofType;
import static dev.firesteel.core.scheduler.Bench.resultStage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.core.data.storage.CacheUpdate;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.storage.Fingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DAGSchedulerTest {
  private final Bench bench = new Bench("spark.driver.maxResultSize", "100");

  @BeforeEach
  void addExecutors() {
    bench.addExecutor("a", 1);
    bench.addExecutor("b", 1);
  }

  private List<String> attempts() {
    return ofType(bench.events, SchedulerEvent.StageSubmitted.class).stream()
        .map(event -> event.stage().name() + " x" + event.stage().numTasks())
        .toList();
  }

  /**
   * Runs both map tasks and one of the two result tasks, loses executor b, and leaves its map task
   * running again.
   */
  private Bench.Sent loseHalfwayThroughTheResults(boolean outsideEffects) {
    bench.submit(Map.of(), outsideEffects, mapStage(0, 2), resultStage(2, 0));
    bench.succeed(bench.on("a"));
    bench.succeed(bench.on("b"));
    bench.succeed(bench.on("a"));
    bench.lose("b", true);
    return bench.on("a");
  }

  @Test
  void skipsAStageWhoseOutputIsStillThere() {
    int first = bench.submit(mapStage(0, 2), resultStage(1, 0));
    bench.succeedAll();
    bench.stages.jobFinished(first, 0);
    bench.submit(mapStage(0, 2), resultStage(3, 0));
    bench.succeedAll();

    assertThat(attempts()).containsExactly("map x2", "result x1", "result x3");
  }

  @Test
  void keepsFinishedResultsWhenLostOutputComesBackTheSame() {
    bench.succeed(loseHalfwayThroughTheResults(true));
    bench.succeedAll();

    assertThat(attempts()).containsExactly("map x2", "result x2", "map x1", "result x1");
    assertThat(bench.results()).containsExactly(0, 1);
    assertThat(bench.updates).containsExactly("map 0", "map 1", "map 1");
  }

  @Test
  void throwsResultsAwayWhenLostOutputComesBackDifferent() {
    bench.succeed(loseHalfwayThroughTheResults(false), 99, 1, List.of());
    bench.succeedAll();

    assertThat(bench.notices).containsOnlyOnce(new JobNotice.ResultsDiscarded());
    assertThat(bench.results()).containsExactly(0, 0, 1);
  }

  @Test
  void failsIfThoseResultsHaveHadEffects() {
    bench.succeed(loseHalfwayThroughTheResults(true), 99, 1, List.of());

    assertThat(bench.failures())
        .singleElement()
        .asString()
        .contains("effects outside the job", "checkpoint");
  }

  @Test
  void givesUpOnATaskThatKeepsKillingExecutorsAcrossStageAttempts() {
    bench.lose("b", false);
    bench.submit(mapStage(0, 1), resultStage(1, 0));
    for (String executor : List.of("a", "c", "d")) {
      bench.succeed(bench.on(executor));
      bench.lose(executor, true);
      bench.addExecutor(executor.equals("a") ? "c" : executor.equals("c") ? "d" : "e", 1);
    }

    assertThat(bench.failures())
        .singleElement()
        .asString()
        .contains("ExecutorLostFailure", "exit code 137", "failed 3 times");
  }

  @Test
  void givesUpOnAStageThatCanNeverFetch() {
    bench.submit(mapStage(0, 1), resultStage(1, 0));
    for (int attempt = 0; attempt < 4; attempt++) {
      Bench.Sent map = bench.unanswered.get(0);
      bench.succeed(map);
      bench.end(
          bench.unanswered.get(0), new TaskOutcome.FetchFailed(0, map.executor(), "bad checksum"));
    }

    assertThat(bench.failures())
        .singleElement()
        .asString()
        .contains("maximum allowable number of times", "bad checksum");
  }

  @Test
  void handsASharedStageToTheJobThatIsLeft() {
    int first = bench.submit(mapStage(0, 3), resultStage(1, 0));
    bench.submit(mapStage(0, 3), resultStage(2, 0));
    bench.succeed(bench.on("a"));

    bench.stages.cancelJobs(job -> job.id() == first, "by the test", 0);
    bench.succeedAll();

    assertThat(attempts()).containsExactly("map x3", "map x2", "result x2");
    assertThat(bench.failures()).containsExactly("Job 0 cancelled by the test");
  }

  @Test
  void stopsAsSoonAsResultsAreTooLarge() {
    bench.submit(resultStage(50));
    bench.succeedAll();

    assertThat(bench.results()).hasSize(10);
    assertThat(bench.failures()).singleElement().asString().contains("spark.driver.maxResultSize");
  }

  @Test
  void ignoresAnExecutorThatWakesAfterItWasGivenUp() {
    bench.submit(resultStage(2));
    Bench.Sent frozen = bench.on("b");
    bench.lose("b", true);

    bench.succeed(frozen);
    bench.succeedAll();

    assertThat(ofType(bench.notices, JobNotice.Result.class))
        .hasSize(2)
        .noneMatch(result -> result.taskId() == frozen.launch().taskId());
  }

  @Test
  void walksTenThousandStagesWithoutRecursion() {
    StageSpec[] chain = new StageSpec[10_001];
    chain[0] = mapStage(0, 1);
    for (int id = 1; id < 10_000; id++) {
      chain[id] = mapStage(id, 1, id - 1);
    }
    chain[10_000] = resultStage(1, 9_999);
    bench.submit(chain);
    bench.succeedAll();

    assertThat(bench.results()).containsExactly(0);
  }

  @Test
  void aChangedCachedBlockStopsFarDescendantsBeforeItsOwnReaderHasFinished() {
    StageSpec fromCache = new StageSpec(0, "cached", 1, List.of(), List.of(7));
    bench.submit(fromCache, mapStage(1, 1, 0), resultStage(1, 1));
    bench.succeed(bench.on("a"), 0, 1, Bench.cached(7, 0, 5));
    bench.addExecutor("c", 2);
    bench.succeed(bench.on("b"));
    bench.lose("a", false);
    bench.tasks.executorSuspended("b");
    Bench.Sent farReader = bench.on("c");
    bench.submit(fromCache, resultStage(1, 0));

    bench.succeed(farReader, 0, 1, Bench.cached(7, 0, 6));

    assertThat(bench.results()).isEmpty();
  }

  /** A shuffle is made from a cached partition, which a second job then computes again. */
  private void computeAgainBesideItsShuffle(boolean outsideEffects, Fingerprint second) {
    bench.lose("b", false);
    StageSpec map = new StageSpec(0, "map", 1, List.of(), List.of(7));
    bench.submit(
        Map.of(),
        outsideEffects,
        map,
        mapStage(1, 1, 0),
        new StageSpec(StageSpec.RESULT, "result", 1, List.of(1), List.of(7)));
    bench.succeed(bench.on("a"), 0, 1, Bench.cached(7, 0, new Fingerprint(5, 1, 0)));
    bench.succeed(bench.on("a"));
    List<CacheUpdate> news =
        new ArrayList<>(List.of(new CacheUpdate.Dropped(new CachedBlockId(7, 0, 0))));
    news.addAll(Bench.cached(7, 0, second));
    bench.succeed(bench.on("a"), 0, 1, news);
  }

  @Test
  void keepsLaterShufflesIfTheMapOfAChangedPartitionRepeatsItsOutput() {
    computeAgainBesideItsShuffle(false, new Fingerprint(5, 1, 99));
    bench.succeedAll();

    assertThat(attempts()).hasSize(5).endsWith("result x1", "map x1", "result x1");
    assertThat(bench.results()).containsExactly(0);
  }

  @Test
  void makesLaterShufflesAgainIfThatOutputDiffers() {
    computeAgainBesideItsShuffle(false, new Fingerprint(5, 3, 0));
    bench.succeed(bench.on("a"), 99, 1, List.of());
    bench.succeedAll();

    assertThat(attempts()).hasSize(6).endsWith("result x1", "map x1", "map x1", "result x1");
    assertThat(bench.results()).containsExactly(0);
  }

  @Test
  void assumesNoChangeBeneathAJobThatCannotStartOver() {
    computeAgainBesideItsShuffle(true, new Fingerprint(5, 1, 99));

    assertThat(attempts()).hasSize(3);
    assertThat(bench.results()).containsExactly(0);
  }

  @Test
  void passesOnTheUpdatesOfAPartitionThatACancelledTaskComputed() {
    bench.submit(new StageSpec(StageSpec.RESULT, "result", 1, List.of(), List.of(7)));
    bench.stages.cancelJobs(job -> true, "by the test", 0);
    bench.succeed(bench.on("a"), 0, 1, Bench.cached(7, 0, 5));

    assertThat(bench.updates).containsExactly("cached 0");
  }

  @Test
  void copiesACheckpointToAnotherHostAndAgainWhenACopyIsLost() {
    bench.addExecutor("c", "other host", 1);
    bench.submit(new StageSpec(StageSpec.RESULT, "result", 1, List.of(), List.of(7)));
    bench.succeed(bench.on("a"), 0, 1, Bench.cached(7, 0, 5));
    List<String> woken = new ArrayList<>();

    bench.stages.replicate(7, 2, () -> woken.add("copied"));
    assertThat(bench.stages.keepAsCheckpoint(7, 1, 2)).as("the copy is missing").isFalse();
    assertThat(woken).isEmpty();
    bench.stages.reported(
        "c",
        new ExecutorReport.ReplicationEnded(
            new CachedBlockId(7, 0, 0), Bench.cached(7, 0, 5).subList(1, 2)),
        0);
    assertThat(woken).containsExactly("copied");
    assertThat(bench.stages.keepAsCheckpoint(7, 2, 2)).as("a partition is missing").isFalse();
    assertThat(bench.stages.keepAsCheckpoint(7, 1, 2)).isTrue();
    bench.lose("a", false);

    assertThat(ofType(bench.orders, Order.Replicate.class))
        .extracting(order -> order.holder().executorId())
        .containsExactly("a", "c");
  }
}
