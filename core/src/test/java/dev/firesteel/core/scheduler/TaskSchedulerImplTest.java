package dev.firesteel.core.scheduler;

import static dev.firesteel.core.scheduler.Bench.ofType;
import static dev.firesteel.core.scheduler.Bench.resultStage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.core.data.storage.BlockServerId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TaskSchedulerImplTest {
  private static final long QUICK = 100_000;

  private static Bench twoExecutors(String... settings) {
    Bench bench = new Bench(settings);
    bench.addExecutor("a", 1);
    bench.addExecutor("b", 1);
    return bench;
  }

  @Test
  void tellsTheLatestLogLevelToAnExecutorThatStartsLater() {
    Bench bench = new Bench();
    bench.tasks.tellAll(new Order.SetLogLevel("DEBUG"));
    bench.tasks.tellAll(new Order.SetLogLevel("ERROR"));
    bench.addExecutor("late", 1);

    assertThat(bench.orders).containsExactly(new Order.SetLogLevel("ERROR"));
  }

  @Test
  void dealsTasksOutInTurnAndSendsTheCodeOnceToEachExecutor() {
    Bench bench = new Bench();
    bench.addExecutor("a", 2);
    bench.addExecutor("b", 2);
    bench.submit(resultStage(9));

    assertThat(bench.placement()).containsExactly("a:0", "b:1", "a:2", "b:3");
    bench.succeedAll();
    assertThat(ofType(bench.orders, Order.DefineTaskSet.class)).hasSize(2);
    assertThat(bench.results()).hasSize(9).doesNotHaveDuplicates();
  }

  @Test
  void queuesQuickTasksWithoutStartingThem() {
    Bench bench = twoExecutors();
    bench.submit(resultStage(1000));
    assertThat(bench.unanswered).hasSize(2);

    bench.succeed(bench.on("a"), 0, QUICK, List.of());

    assertThat(bench.unanswered).hasSize(2 + 40);
    assertThat(ofType(bench.events, SchedulerEvent.TaskStarted.class)).hasSize(3);
  }

  @Test
  void queuesOneShortTask() {
    Bench bench = twoExecutors();
    bench.submit(resultStage(1000));

    bench.succeed(bench.on("a"), 0, 50_000_000, List.of());

    assertThat(bench.unanswered).hasSize(2 + 1);
  }

  @Test
  void queuesNoSlowTasks() {
    Bench bench = twoExecutors();
    bench.submit(resultStage(1000));

    bench.succeed(bench.on("a"));

    assertThat(bench.unanswered).hasSize(2);
  }

  @Test
  void queuesOneReducerAndNoMapTaskForEachSlotWithSlowLinks() {
    Bench bench = new Bench();
    bench.stages.executorAdded(ExecutorOffer.ofSlots(new BlockServerId("a", "far", 1), 1, true), 0);
    bench.submit(Bench.mapStage(0, 2), resultStage(10, 0));
    assertThat(bench.unanswered).hasSize(1);

    bench.succeed(bench.on("a"));
    bench.succeed(bench.on("a"));

    assertThat(bench.placement()).containsExactly("a:0", "a:1");
    assertThat(ofType(bench.events, SchedulerEvent.TaskStarted.class)).hasSize(3);
  }

  @Test
  void recallsAQueueForAnIdleCore() {
    Bench bench = twoExecutors();
    bench.submit(resultStage(7));
    bench.succeed(bench.on("a"), 0, QUICK, List.of());
    assertThat(bench.placement()).containsExactly("b:1", "a:2", "a:3", "a:4");
    List<Bench.Sent> queued = List.copyOf(bench.unanswered.subList(2, 4));

    for (int i = 0; i < 3; i++) {
      bench.succeed(bench.on("b"), 0, QUICK, List.of());
    }
    assertThat(bench.orders).containsOnlyOnce(new Order.RecallQueue());
    bench.unanswered.removeAll(queued);
    bench.stages.reported(
        "a",
        new ExecutorReport.TasksReturned(
            queued.stream().map(sent -> sent.launch().taskId()).toList(), true),
        0);
    bench.settle();

    assertThat(bench.placement()).containsExactly("a:2", "b:3");
    assertThat(bench.on("b").launch().attemptNumber()).isZero();
  }

  @Test
  void retriesOnAnotherExecutorAndGivesUpAtTheLimit() {
    Bench bench = twoExecutors();
    bench.submit(resultStage(1));

    bench.fail(bench.on("a"));
    assertThat(bench.on("b").launch().attemptNumber()).isEqualTo(1);
    bench.fail(bench.on("b"));
    bench.fail(bench.unanswered.get(0));

    assertThat(bench.failures())
        .singleElement()
        .asString()
        .startsWith("boom")
        .contains("failed 3 times");
  }

  @Test
  void doesNotRetryAPermanentFailure() {
    Bench bench = twoExecutors();
    bench.submit(resultStage(2));

    bench.end(bench.on("a"), new TaskOutcome.Failed("array keys", true));

    assertThat(bench.failures()).singleElement().asString().contains("array keys", "failed once");
    assertThat(ofType(bench.orders, Order.KillTask.class)).hasSize(1);
  }

  @Test
  void holdsALostWorkerAgainstNoTask() {
    Bench bench = new Bench();
    bench.submit(resultStage(1));
    for (int i = 0; i < 10; i++) {
      bench.addExecutor("e" + i, 1);
      bench.lose("e" + i, false);
    }
    bench.addExecutor("last", 1);
    bench.succeedAll();

    assertThat(bench.results()).containsExactly(0);
  }

  @Test
  void copiesASlowTaskAndKeepsTheFirstToFinish() {
    Bench bench = twoExecutors("spark.speculation", "true", "spark.speculation.quantile", "0.5");
    bench.submit(resultStage(2));
    Bench.Sent slow = bench.on("b");
    bench.pass(100);
    bench.succeed(bench.on("a"));
    bench.pass(150);
    assertThat(bench.placement()).containsExactly("b:1");

    bench.pass(100);
    bench.succeed(bench.on("a"));
    bench.succeed(slow);

    assertThat(bench.results()).containsExactly(0, 1);
    assertThat(ofType(bench.orders, Order.KillTask.class))
        .extracting(Order.KillTask::taskId)
        .containsExactly(slow.launch().taskId());
  }

  @Test
  void excludesAnExecutorWhoseFailedTasksSucceedElsewhere() {
    Bench bench = twoExecutors("spark.excludeOnFailure.enabled", "true");
    for (int job = 0; job < 2; job++) {
      bench.submit(resultStage(2));
      bench.fail(bench.on("a"));
      bench.succeedAll();
    }

    bench.submit(resultStage(2));
    assertThat(bench.placement()).containsExactly("b:0");
    bench.lose("b", false);
    assertThat(bench.placement()).as("the last executor is used anyway").containsExactly("a:0");
  }

  @Test
  void waitsAWhileForTheExecutorThatHasTheBlock() {
    Bench bench = new Bench();
    bench.addExecutor("a", 1);
    StageSpec cached = new StageSpec(StageSpec.RESULT, "cached", 2, List.of(), List.of(7));
    bench.submit(cached);
    for (int partition = 0; partition < 2; partition++) {
      bench.succeed(bench.on("a"), 0, QUICK, Bench.cached(7, partition, 5));
    }
    bench.addExecutor("b", 1);

    bench.submit(cached);
    assertThat(bench.placement()).containsExactly("a:0");
    bench.pass(3_000);

    assertThat(bench.on("b").launch().cached().get(0).holders())
        .extracting(BlockServerId::executorId)
        .containsExactly("a");
  }

  @Test
  void pausesAnExecutorThatHasFilledItsShareOfACacheForOneTasksTime() {
    Bench bench = twoExecutors();
    bench.submit(new StageSpec(StageSpec.RESULT, "filling", 4, List.of(), List.of(7)));
    bench.succeed(bench.on("a"));
    bench.succeed(bench.on("a"));
    assertThat(bench.placement()).containsExactly("b:1");

    bench.pass(1_000);

    assertThat(bench.placement()).containsExactly("b:1", "a:3");
  }

  @Test
  void servesTheEarlierJobFirstUnderFifo() {
    Bench bench = new Bench();
    bench.submit(resultStage(3));
    bench.submit(resultStage(3));
    bench.addExecutor("a", 4);

    assertThat(bench.unanswered)
        .extracting(sent -> sent.stage().stageId())
        .containsExactly(0, 0, 0, 1);
  }

  @Test
  void sharesCoresByMinimumShareAndThenByWeightUnderFair() {
    Bench bench =
        new Bench(
            List.of(
                new PoolSpec("heavy", SchedulingMode.FIFO, 3, 0),
                new PoolSpec("needy", SchedulingMode.FIFO, 1, 4)),
            "spark.scheduler.mode",
            "FAIR");
    for (String pool : List.of("unlisted", "heavy", "needy")) {
      bench.submit(Map.of(JobProperties.POOL, pool), false, resultStage(20));
    }
    bench.addExecutor("a", 12);

    assertThat(
            bench.unanswered.stream()
                .collect(
                    Collectors.groupingBy(
                        sent -> sent.stage().properties().get(JobProperties.POOL),
                        Collectors.counting())))
        .isEqualTo(Map.of("needy", 4L, "heavy", 6L, "unlisted", 2L));
  }
}
