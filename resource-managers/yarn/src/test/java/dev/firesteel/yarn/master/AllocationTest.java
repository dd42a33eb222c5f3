package dev.firesteel.yarn.master;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.yarn.master.Allocation.Command;
import dev.firesteel.yarn.master.Allocation.Fail;
import dev.firesteel.yarn.master.Allocation.HandBack;
import dev.firesteel.yarn.master.Allocation.Launch;
import dev.firesteel.yarn.master.Allocation.TellLost;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.junit.jupiter.api.Test;

class AllocationTest {
  private static final int NODES = 2;
  private static final ContainerExit CRASH =
      ExitStatuses.explain(1, "Last 4096 bytes of stderr :\nBoom\n");

  private static Allocation wanting(int executors, Map<String, String> settings) {
    Allocation allocation = new Allocation(Settings.of(settings), 1);
    allocation.want(executors);
    return allocation;
  }

  private static List<Command> run(Allocation allocation, ContainerExit exit, long now) {
    allocation.tick(1, now);
    allocation.granted("c" + now, "node");
    return allocation.ended("c" + now, exit, now);
  }

  @Test
  void launchesWhatIsWantedAndHandsBackTheRest() {
    Allocation allocation = wanting(2, Map.of());

    assertThat(allocation.granted("a", "node")).containsExactly(new Launch("a", "1"));
    assertThat(allocation.missing()).isEqualTo(1);
    assertThat(allocation.granted("b", "node")).containsExactly(new Launch("b", "2"));
    assertThat(allocation.granted("c", "node")).containsExactly(new HandBack("c"));
    assertThat(allocation.ended("c", CRASH, 0)).isEmpty();
    assertThat(allocation.expectsNews()).isFalse();
  }

  @Test
  void replacesAnExecutorUnderANewIdAndPassesOnItsStderr() {
    Allocation allocation = wanting(1, Map.of());

    assertThat(run(allocation, CRASH, 0))
        .containsExactly(
            new TellLost(
                "1", "Its container c0 exited with status 1. The end of its stderr:\nBoom", true));
    assertThat(allocation.granted("b", "node")).containsExactly(new Launch("b", "2"));
  }

  @Test
  void failsAfterTwiceTheExecutorsAndAtLeastThree() {
    for (int[] wantedAndLimit : new int[][] {{1, 3}, {4, 8}}) {
      Allocation allocation = wanting(wantedAndLimit[0], Map.of());
      for (int failure = 1; failure < wantedAndLimit[1]; failure++) {
        assertThat(run(allocation, CRASH, failure)).noneMatch(Fail.class::isInstance);
      }
      assertThat(run(allocation, CRASH, 99))
          .last()
          .isInstanceOf(Fail.class)
          .asString()
          .contains("Boom");
    }
  }

  @Test
  void whatTheClusterTakesAwayIsNobodysFailure() {
    Allocation allocation = wanting(1, Map.of("spark.yarn.max.executor.failures", "1"));

    for (int status :
        List.of(
            ContainerExitStatus.PREEMPTED,
            ContainerExitStatus.ABORTED,
            ContainerExitStatus.DISKS_FAILED)) {
      assertThat(run(allocation, ExitStatuses.explain(status, ""), 0))
          .singleElement()
          .matches(command -> !((TellLost) command).causedByApp());
    }
    assertThat(
            run(allocation, ExitStatuses.explain(ContainerExitStatus.KILLED_EXCEEDED_PMEM, ""), 0))
        .last()
        .isInstanceOf(Fail.class)
        .asString()
        .contains("spark.executor.memoryOverhead");
  }

  @Test
  void forgetsOldFailuresIfAsked() {
    Allocation allocation =
        wanting(
            1,
            Map.of(
                "spark.executor.maxNumFailures",
                "2",
                "spark.executor.failuresValidityInterval",
                "1s"));

    run(allocation, CRASH, 0);
    assertThat(run(allocation, CRASH, 1001)).noneMatch(Fail.class::isInstance);
    assertThat(run(allocation, CRASH, 2000)).anyMatch(Fail.class::isInstance);
  }

  @Test
  void aLowerTotalEndsNothingAndAReleaseIsNoFailure() {
    Allocation allocation = wanting(2, Map.of("spark.executor.maxNumFailures", "1"));
    allocation.granted("a", "node");
    allocation.granted("b", "node");

    allocation.want(1);
    assertThat(allocation.tick(NODES, 0)).isEmpty();
    allocation.abandon("1", 0);
    assertThat(allocation.release("1")).containsExactly(new HandBack("a"));
    assertThat(allocation.ended("a", CRASH, 0)).isEmpty();
    assertThat(allocation.tick(NODES, Allocation.EXIT_WAIT_MILLIS)).isEmpty();
    assertThat(allocation.releaseAll()).containsExactly(new HandBack("b"));
    assertThat(allocation.missing()).isZero();
  }

  @Test
  void aCrashedNodeIsNoFailureThoughTheClusterHasNotNoticed() {
    Allocation allocation = withAnAbandonedExecutor();

    assertThat(allocation.tick(NODES, 2 * Allocation.EXIT_WAIT_MILLIS))
        .containsExactly(
            new HandBack("a"),
            new TellLost("1", "Its container a is on node, which has stopped answering.", false));
    assertThat(allocation.missing()).isEqualTo(1);
    assertThat(allocation.giveUp("a", CRASH, 99_000)).isEmpty();
  }

  @Test
  void anExecutorThatHangsOnALiveNodeIsAFailure() {
    assertThat(withAnAbandonedExecutor().giveUp("a", new ContainerExit("hangs.", true), 11_000))
        .startsWith(new HandBack("a"))
        .last()
        .isInstanceOf(Fail.class);
  }

  private static Allocation withAnAbandonedExecutor() {
    Allocation allocation = wanting(1, Map.of("spark.executor.maxNumFailures", "1"));
    allocation.granted("a", "node");
    allocation.registered("1");
    allocation.abandon("1", 0);
    allocation.abandon("1", 2000);

    assertThat(allocation.expectsNews()).isTrue();
    assertThat(allocation.tick(NODES, Allocation.EXIT_WAIT_MILLIS - 1)).isEmpty();
    assertThat(allocation.tick(NODES, Allocation.EXIT_WAIT_MILLIS))
        .containsExactly(new Allocation.AskNode("a"));
    return allocation;
  }

  @Test
  void anUnreachableNodeCountsOnlyWhileNoLaunchHasWorked() {
    Allocation allocation = wanting(2, Map.of());
    allocation.granted("a", "down");
    assertThat(allocation.nodeUnreachable("a", "refused.", 0))
        .contains(new TellLost("1", "Its container a refused.", true));

    allocation.granted("b", "up");
    allocation.registered("2");
    allocation.granted("c", "down");
    assertThat(allocation.nodeUnreachable("c", "refused.", 0))
        .contains(new TellLost("3", "Its container c refused.", false));
    assertThat(allocation.avoidedNodes()).containsExactly("down");
  }

  @Test
  void avoidsANodeWhereLaunchesKeepFailingUntilTheTimeout() {
    Allocation allocation = afterTwoFailedLaunches(Map.of("spark.excludeOnFailure.timeout", "1m"));

    assertThat(allocation.granted("c", "bad")).containsExactly(new HandBack("c"));
    assertThat(allocation.granted("d", "good")).containsExactly(new Launch("d", "3"));
    allocation.tick(NODES, 59_999);
    assertThat(allocation.avoidedNodes()).containsExactly("bad");
    allocation.tick(NODES, 60_000);
    assertThat(allocation.avoidedNodes()).isEmpty();
    assertThat(
            afterTwoFailedLaunches(
                    Map.of("spark.yarn.executor.launch.excludeOnFailure.enabled", "false"))
                .avoidedNodes())
        .isEmpty();
  }

  @Test
  void anExecutorThatFailsAfterItsLaunchSaysNothingOfItsNode() {
    Allocation allocation = wanting(1, Map.of());
    for (String id : List.of("1", "2")) {
      allocation.granted(id, "node");
      allocation.registered(id);
      allocation.ended(id, CRASH, 0);
    }

    assertThat(allocation.avoidedNodes()).isEmpty();
  }

  @Test
  void triesFailingNodesAgainWhenNoOtherServesButNeverExcludedOnes() {
    Map<String, String> excluding = Map.of("spark.yarn.exclude.nodes", "old");
    Allocation noneLeft = afterTwoFailedLaunches(excluding);
    Allocation starving = afterTwoFailedLaunches(excluding);

    noneLeft.tick(2, 1);
    starving.tick(3, Allocation.STARVATION_MILLIS - 1);
    assertThat(starving.avoidedNodes()).containsExactly("bad", "old");
    starving.tick(3, Allocation.STARVATION_MILLIS);

    assertThat(noneLeft.avoidedNodes()).containsExactly("old");
    assertThat(starving.avoidedNodes()).containsExactly("old");
    assertThat(starving.granted("c", "old")).containsExactly(new HandBack("c"));
  }

  private static Allocation afterTwoFailedLaunches(Map<String, String> settings) {
    Allocation allocation = wanting(1, settings);
    for (String container : List.of("a", "b")) {
      assertThat(allocation.avoidedNodes()).doesNotContain("bad");
      allocation.granted(container, "bad");
      allocation.ended(container, CRASH, 0);
    }
    return allocation;
  }

  @Test
  void aLaterAttemptUsesOtherIds() {
    Allocation allocation = new Allocation(Settings.empty(), 2);
    allocation.want(1);

    assertThat(allocation.granted("a", "node")).containsExactly(new Launch("a", "2-1"));
  }
}
