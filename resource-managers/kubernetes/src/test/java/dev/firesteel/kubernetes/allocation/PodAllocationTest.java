package dev.firesteel.kubernetes.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.kubernetes.allocation.Obstacle.Outlook;
import dev.firesteel.kubernetes.allocation.PodAllocation.Command;
import dev.firesteel.kubernetes.allocation.PodAllocation.Create;
import dev.firesteel.kubernetes.allocation.PodAllocation.Delete;
import dev.firesteel.kubernetes.allocation.PodAllocation.Drain;
import dev.firesteel.kubernetes.allocation.PodAllocation.Fail;
import dev.firesteel.kubernetes.allocation.PodAllocation.Look;
import dev.firesteel.kubernetes.allocation.PodAllocation.TellLost;
import dev.firesteel.kubernetes.allocation.PodAllocation.Warn;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PodAllocationTest {
  private static final long TIMEOUT = 600_000;
  private static final PodState RUNNING = new PodState.Running(true);
  private static final PodState CRASHED = new PodState.Ended("Boom.", true, 1);
  private static final Obstacle QUOTA = new Obstacle(Outlook.NO_ROOM, "Quota.");
  private static final PodState NO_IMAGE = waiting(Outlook.STUCK, "No image.");
  private static final Map<String, String> ONE_FAILURE =
      Map.of("spark.executor.maxNumFailures", "1");

  private PodAllocation allocation;

  private static PodState waiting(Outlook outlook, String why) {
    return new PodState.Waiting(new Obstacle(outlook, why));
  }

  private void want(int executors, Map<String, String> settings) {
    allocation = new PodAllocation(Settings.of(settings), "driver:1");
    allocation.want(executors);
  }

  private List<Command> tickAndCreate(long now) {
    List<Command> commands = allocation.tick(now);
    for (Command command : commands) {
      if (command instanceof Create create) {
        allocation.created(create.executorId(), now);
      }
    }
    return commands;
  }

  private void startOne(Map<String, String> settings) {
    want(1, settings);
    tickAndCreate(0);
    allocation.observed("1", RUNNING, 0);
    allocation.registered("1");
  }

  @Test
  void createsInBatchesUpToThePendingLimit() {
    want(
        5,
        Map.of(
            "spark.kubernetes.allocation.batch.size", "2",
            "spark.kubernetes.allocation.maxPendingPods", "3"));

    assertThat(tickAndCreate(0)).containsExactly(new Create("1"), new Create("2"));
    assertThat(tickAndCreate(1)).containsExactly(new Create("3"));
    assertThat(tickAndCreate(2)).isEmpty();
    allocation.observed("1", RUNNING, 2);
    assertThat(tickAndCreate(3)).containsExactly(new Create("4"));
  }

  @Test
  void aLowerTotalTakesBackOnlyPodsThatWait() {
    want(2, Map.of());
    tickAndCreate(0);
    allocation.observed("2", RUNNING, 0);

    assertThat(allocation.want(0))
        .filteredOn(Delete.class::isInstance)
        .containsExactly(new Delete("1"));
  }

  @Test
  void aLeavingPodIsDrainedOnceReplacedAtOnceAndNeverAFailure() {
    startOne(ONE_FAILURE);
    PodState leaving = new PodState.Leaving("Evicted.");

    assertThat(allocation.observed("1", leaving, 1)).containsExactly(new Drain("1", "Evicted."));
    assertThat(allocation.observed("1", leaving, 1)).isEmpty();
    assertThat(tickAndCreate(2)).containsExactly(new Create("2"));
    assertThat(allocation.observed("1", CRASHED, 3))
        .containsExactly(new TellLost("1", "Boom.", false), new Delete("1"));
  }

  @Test
  void tooManyCrashesFailTheApplicationAndEndTheReplacing() {
    startOne(ONE_FAILURE);

    assertThat(allocation.observed("1", CRASHED, 1))
        .contains(new TellLost("1", "Boom.", true))
        .anyMatch(command -> command instanceof Fail fail && fail.reason().endsWith("Boom."));
    allocation.want(3);
    assertThat(allocation.tick(2)).isEmpty();
  }

  @Test
  void anExecutorThatHangsIsAFailureUnlessItsNodeIsGone() {
    startOne(ONE_FAILURE);
    assertThat(allocation.abandon("1", 1)).anyMatch(Fail.class::isInstance);

    startOne(ONE_FAILURE);
    allocation.observed("1", new PodState.Running(false), 1);
    assertThat(allocation.abandon("1", 1))
        .containsExactly(new TellLost("1", "Its node is out of reach.", false), new Delete("1"));
  }

  @Test
  void looksUpWhatTheWatchMayHaveMissed() {
    want(1, Map.of());
    tickAndCreate(0);
    assertThat(allocation.tick(PodAllocation.LOOK_MILLIS)).containsExactly(new Look("1"));

    startOne(Map.of());
    assertThat(allocation.tick(TIMEOUT)).isEmpty();
    allocation.disconnected("1", TIMEOUT);
    assertThat(allocation.tick(TIMEOUT)).containsExactly(new Look("1"));
  }

  @Test
  void aPodWhoseCreationWentUnansweredIsDeletedIfItTurnsUp() {
    want(1, Map.of());
    allocation.tick(0);
    allocation.refused("1", new Obstacle(Outlook.NO_ANSWER, "Timeout."), 0);

    assertThat(allocation.observed("1", RUNNING, 1)).contains(new Delete("1"));
  }

  @Test
  void aQuotaIsTriedAgainOnePodAtATimeUntilTheTimeout() {
    want(2, Map.of());
    allocation.tick(0);

    assertThat(allocation.refused("1", QUOTA, 0)).singleElement().isInstanceOf(Warn.class);
    assertThat(allocation.refused("2", QUOTA, 0)).isEmpty();
    assertThat(allocation.tick(PodAllocation.RETRY_MILLIS - 1)).isEmpty();
    assertThat(allocation.tick(TIMEOUT - 1)).containsExactly(new Create("3"));
    assertThat(allocation.tick(TIMEOUT)).first().asString().contains("for 600 s", "Quota.");
  }

  @Test
  void aBadImageFailsAfterAMinuteUnlessAnotherPodMayStillStart() {
    want(2, Map.of());
    tickAndCreate(0);
    allocation.observed("1", NO_IMAGE, 0);
    allocation.observed("2", waiting(Outlook.STARTING, "Pulling."), 0);
    assertThat(allocation.tick(100_000)).isEmpty();

    allocation.observed("2", NO_IMAGE, 100_000);
    assertThat(allocation.tick(159_999)).isEmpty();
    assertThat(allocation.tick(160_000)).contains(new Fail("No executor can start. No image."));
  }

  @Test
  void anApplicationWithAnExecutorOutlastsEveryObstacle() {
    startOne(Map.of());
    allocation.want(2);
    allocation.tick(1);
    allocation.refused("2", new Obstacle(Outlook.HOPELESS, "Forbidden."), 1);

    assertThat(allocation.tick(2 * TIMEOUT)).containsExactly(new Create("3"));
  }

  @Test
  void podsThatAreAlwaysTakenAwayDoNotMakeAnEndlessWait() {
    want(1, Map.of());
    for (int id = 1; id <= 3; id++) {
      tickAndCreate(id - 1);
      allocation.observed("" + id, new PodState.Ended("Rejected.", false, 1), id);
    }

    assertThat(allocation.tick(TIMEOUT)).singleElement().asString().contains("Rejected.");
  }

  @Test
  void keptPodsAreNotDeleted() {
    Map<String, String> keep = Map.of("spark.kubernetes.executor.deleteOnTermination", "false");
    startOne(keep);
    assertThat(allocation.release("1")).isEmpty();
    startOne(keep);
    assertThat(allocation.observed("1", CRASHED, 1)).noneMatch(Delete.class::isInstance);
  }
}
