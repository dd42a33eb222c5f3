package dev.firesteel.core.scheduler;

import static dev.firesteel.core.scheduler.Bench.ofType;
import static dev.firesteel.core.scheduler.Bench.resultStage;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LocalityTest {
  private final Bench bench = new Bench();

  @BeforeEach
  void addExecutors() {
    bench.addExecutor("a", "north", 1);
    bench.addExecutor("b", "south", 1);
  }

  private List<Locality> localities() {
    return ofType(bench.events, SchedulerEvent.TaskStarted.class).stream()
        .map(start -> start.task().locality())
        .toList();
  }

  @Test
  void runsEachTaskOnAHostOfItsBlock() {
    bench.hosts = partition -> List.of("east", partition == 0 ? "south" : "north");
    bench.submit(resultStage(2));

    assertThat(bench.placement()).containsExactly("a:1", "b:0");
    assertThat(localities()).containsOnly(Locality.NODE_LOCAL);
  }

  @Test
  void neverWaitsForAHostWithoutAnExecutor() {
    bench.hosts = partition -> List.of("east");
    bench.submit(resultStage(2));

    assertThat(localities()).containsExactly(Locality.ANY, Locality.ANY);
  }

  @Test
  void oneBusyHostKeepsTheOthersIdleOnlyForTheWait() {
    bench.hosts = partition -> List.of("north");
    bench.submit(resultStage(9));
    bench.pass(2_000);
    bench.succeed(bench.on("a"));
    bench.pass(999);
    assertThat(bench.placement()).containsExactly("a:1");

    bench.pass(1);
    assertThat(bench.placement()).containsExactly("a:1", "b:2");
  }

  @Test
  void stopsWaitingWhenTheHostsLastExecutorIsOnItsWayOut() {
    bench.hosts = partition -> List.of("north");
    bench.submit(resultStage(2));
    bench.tasks.executorSuspended("a");
    bench.settle();

    assertThat(bench.placement()).containsExactly("a:0", "b:1");
  }
}
