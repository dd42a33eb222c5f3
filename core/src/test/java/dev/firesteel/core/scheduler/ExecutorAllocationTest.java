package dev.firesteel.core.scheduler;

import static dev.firesteel.core.scheduler.Bench.mapStage;
import static dev.firesteel.core.scheduler.Bench.resultStage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.storage.CacheUpdate;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecutorAllocationTest implements ExecutorSupply {
  private static final String HAND_OVER = "spark.storage.decommission.enabled";
  private static final long MINUTE = 60_000;

  private final List<Integer> targets = new ArrayList<>();
  private final List<String> released = new ArrayList<>();
  private Bench bench;
  private ExecutorAllocation allocation;

  @Override
  public void want(int total) {
    targets.add(total);
  }

  @Override
  public void release(String executorId, String reason) {
    released.add(executorId);
  }

  private void start(String... namesAndValues) {
    List<String> settings = new ArrayList<>(List.of("spark.dynamicAllocation.enabled", "true"));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      String name = namesAndValues[i];
      settings.add(name.startsWith("spark.") ? name : "spark.dynamicAllocation." + name);
      settings.add(namesAndValues[i + 1]);
    }
    bench = new Bench(settings.toArray(String[]::new));
    allocation =
        new ExecutorAllocation(
            AllocationRules.of(bench.settings), 2, bench.tasks, bench.stages, this);
  }

  private void pass(long millis) {
    bench.pass(millis);
    allocation.update(bench.now);
  }

  private void addExecutors(String... ids) {
    for (String id : ids) {
      bench.addExecutor(id, 1);
    }
  }

  private void runToItsEnd(StageSpec... stages) {
    int job = bench.submit(stages);
    bench.succeedAll();
    bench.stages.jobFinished(job, bench.now);
  }

  @ParameterizedTest
  @CsvSource({
    "maxExecutors, 100, '1 3 7 10'",
    "maxExecutors, 4, '1 3 4'",
    "executorAllocationRatio, 0.5, '1 3 5'",
    "initialExecutors, 6, '7 9 10'"
  })
  void growsFasterAndFasterUpToWhatTheTasksNeed(String name, String value, String expected) {
    start(name, value);
    bench.submit(resultStage(19));
    for (int i = 0; i < 20; i++) {
      pass(500);
    }

    assertThat(StringUtils.join(targets, ' ')).isEqualTo(expected);
  }

  @Test
  void ignoresAShortBacklogAndWithdrawsRequestsThatAreNoLongerNeeded() {
    start("initialExecutors", "1");
    addExecutors("a");
    int job = bench.submit(resultStage(5));
    pass(0);
    pass(999);
    assertThat(targets).isEmpty();

    pass(100);
    bench.succeedAll();
    bench.stages.jobFinished(job, bench.now);
    pass(100);
    assertThat(targets).containsExactly(2, 0);
    assertThat(released).isEmpty();
  }

  @Test
  void releasesIdleExecutorsDownToTheMinimum() {
    start("minExecutors", "1", "initialExecutors", "3");
    addExecutors("a", "b", "c");
    pass(MINUTE - 100);
    assertThat(targets).as("the initial ones are kept for the first job").isEmpty();

    pass(100);
    pass(MINUTE);
    assertThat(targets).containsExactly(1);
    assertThat(released).containsExactly("a", "b");
  }

  @Test
  void keepsShuffleOutputUntilNoRddCanReadIt() {
    start();
    addExecutors("a", "b");
    runToItsEnd(mapStage(0, 1), resultStage(2, 0));
    pass(60 * MINUTE);
    assertThat(released).containsExactly("b");

    bench.stages.removeShuffle(0);
    pass(100);
    assertThat(released).containsExactly("b", "a");
  }

  @Test
  void theShuffleTimeoutSparesWhatARunningJobReads() {
    start("shuffleTracking.timeout", "2min", HAND_OVER, "false");
    addExecutors("a", "b");
    int job = bench.submit(mapStage(0, 2), resultStage(2, 0));
    bench.succeed(bench.on("a"));
    pass(60 * MINUTE);
    assertThat(released).isEmpty();

    bench.succeedAll();
    bench.stages.jobFinished(job, bench.now);
    pass(MINUTE);
    assertThat(released).isEmpty();
    pass(MINUTE);
    assertThat(released).containsExactly("a", "b");
  }

  @Test
  void keepsCachedBlocksForTheirOwnTimeout() {
    start("cachedExecutorIdleTimeout", "5min");
    addExecutors("a", "b");
    int job = bench.submit(resultStage(1));
    bench.succeed(bench.on("a"), 0, 1, Bench.cached(7, 0, 0));
    bench.stages.jobFinished(job, bench.now);
    pass(4 * MINUTE);
    assertThat(released).containsExactly("b");

    pass(MINUTE);
    assertThat(released).containsExactly("b", "a");
  }

  @Test
  void theCachedTimeoutSparesWhatARunningJobReads() {
    start("cachedExecutorIdleTimeout", "1s");
    addExecutors("a", "b");
    bench.submit(new StageSpec(StageSpec.RESULT, "cached", 2, List.of(), List.of(7)));
    bench.succeed(bench.on("a"), 0, 1, Bench.cached(7, 0, 5));
    pass(60 * MINUTE);

    assertThat(released).isEmpty();
  }

  @Test
  void aDrainingExecutorFinishesItsTaskAndServesItsOutput() {
    start("enabled", "false", HAND_OVER, "false");
    addExecutors("a", "b");
    int job = bench.submit(mapStage(0, 3), resultStage(2, 0));
    allocation.drain("a", "its Worker is stopping", bench.now);
    pass(100);
    bench.succeed(bench.on("a"));
    pass(MINUTE);
    assertThat(bench.placement()).containsExactly("b:1");
    assertThat(released).isEmpty();

    bench.succeedAll();
    bench.stages.jobFinished(job, bench.now);
    pass(100);
    assertThat(released).containsExactly("a");
    assertThat(targets).isEmpty();
    assertThat(Bench.ofType(bench.events, SchedulerEvent.TaskEnded.class))
        .hasSize(5)
        .allMatch(end -> end.ending() == SchedulerEvent.Ending.SUCCESS);
  }

  /** Answers the orders to copy output, and returns where each was to go. */
  private List<String> answerCopies(boolean succeeded) {
    List<String> takers = new ArrayList<>();
    for (Order.CopyOutput copy : Bench.ofType(bench.orders, Order.CopyOutput.class)) {
      bench.orders.remove(copy);
      takers.add(copy.move().to().holder());
      bench.stages.reported(
          copy.move().from().executorId(),
          new ExecutorReport.OutputCopied(copy.move().id(), succeeded),
          bench.now);
    }
    pass(100);
    return takers;
  }

  @Test
  void idleExecutorsHandTheirOutputToOneThatStays() {
    start();
    addExecutors("a", "b", "c");
    runToItsEnd(mapStage(0, 3), resultStage(3, 0));
    pass(MINUTE);
    assertThat(released).isEmpty();

    assertThat(answerCopies(true)).containsExactly("c", "c");
    pass(60 * MINUTE);
    assertThat(released).containsExactly("a", "b");
    bench.submit(mapStage(0, 3), resultStage(1, 0));
    assertThat(bench.on("c").stage().shuffleId()).isEqualTo(StageSpec.RESULT);
  }

  @Test
  void anIdleExecutorStaysIfItsOutputCannotBeMoved() {
    start();
    addExecutors("a", "b");
    runToItsEnd(mapStage(0, 2), resultStage(2, 0));
    pass(MINUTE);

    assertThat(answerCopies(false)).containsExactly("b");
    pass(60 * MINUTE);
    assertThat(answerCopies(false)).isEmpty();
    assertThat(released).isEmpty();
  }

  @Test
  void theOnlyExecutorAsksForAnotherWhenItIsDrainedAndWaitsAWhile() {
    start();
    addExecutors("a");
    runToItsEnd(mapStage(0, 1), resultStage(1, 0));
    pass(MINUTE);
    allocation.drain("a", "its Worker is stopping", bench.now);
    pass(29_000);
    assertThat(targets).endsWith(1);
    assertThat(released).isEmpty();

    pass(1_000);
    assertThat(released).containsExactly("a");
  }

  @Test
  void theLossOfADrainingExecutorChargesNoTask() {
    start("enabled", "false");
    bench.submit(resultStage(1));
    for (String id : List.of("a", "b", "c", "d")) {
      addExecutors(id);
      allocation.drain(id, "its pod is being deleted", bench.now);
      bench.lose(id, true);
    }

    assertThat(bench.failures()).isEmpty();
  }

  @Test
  void aReplicaIsMadeAgainFromTheCopyThatSurvives() {
    start("enabled", "false");
    addExecutors("a", "b", "c");
    bench.submit(resultStage(1));
    List<CacheUpdate> news = Bench.cached(7, 0, 5);
    bench.succeed(bench.on("a"), 0, 1, news);
    bench.stages.replicate(7, 2, () -> {});
    bench.stages.reported(
        "b", new ExecutorReport.ReplicationEnded(news.get(1).block(), news.subList(1, 2)), 0);
    bench.orders.clear();

    bench.stages.executorSuspended("a");
    bench.lose("a", true);

    assertThat(Bench.ofType(bench.orders, Order.Replicate.class))
        .extracting(order -> order.holder().executorId())
        .containsExactly("b");
  }

  @Test
  void refusesBoundsThatContradictEachOther() {
    assertThatThrownBy(() -> start("minExecutors", "3", "maxExecutors", "2"))
        .hasMessageContaining("maxExecutors is 2");
    assertThatThrownBy(() -> start("executorAllocationRatio", "0"))
        .hasMessageContaining("above 0 and at most 1");
  }
}
