package dev.firesteel.yarn.master;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.yarn.launch.DriverNotice.ExecutorLost;
import dev.firesteel.yarn.master.Allocation.Command;
import dev.firesteel.yarn.master.Allocation.Fail;
import dev.firesteel.yarn.master.Allocation.HandBack;
import dev.firesteel.yarn.master.Allocation.Launch;
import dev.firesteel.yarn.master.Allocation.Tell;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.junit.jupiter.api.Test;

class AllocationTest {
  private static final ContainerExit CRASH =
      ContainerExit.of(1, "Last 4096 bytes of stderr :\nBoom\n");

  private static Allocation wanting(int executors, Map<String, String> settings) {
    Allocation allocation = new Allocation(Settings.of(settings), 1);
    allocation.want(executors);
    return allocation;
  }

  private static List<Command> run(Allocation allocation, ContainerExit exit, long now) {
    allocation.granted("c" + now);
    return allocation.ended("c" + now, exit, now);
  }

  @Test
  void launchesWhatIsWantedAndHandsBackTheRest() {
    Allocation allocation = wanting(2, Map.of());

    assertThat(allocation.granted("a")).containsExactly(new Launch("a", "1"));
    assertThat(allocation.missing()).isEqualTo(1);
    assertThat(allocation.granted("b")).containsExactly(new Launch("b", "2"));
    assertThat(allocation.granted("c")).containsExactly(new HandBack("c"));
    assertThat(allocation.ended("c", CRASH, 0)).isEmpty();
    assertThat(allocation.expectsNews()).isFalse();
  }

  @Test
  void replacesAnExecutorUnderANewIdAndPassesOnItsStderr() {
    Allocation allocation = wanting(1, Map.of());

    assertThat(run(allocation, CRASH, 0))
        .containsExactly(
            new Tell(
                new ExecutorLost(
                    "1",
                    "Its container c0 exited with status 1. The end of its stderr:\nBoom",
                    true)));
    assertThat(allocation.granted("b")).containsExactly(new Launch("b", "2"));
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
      assertThat(run(allocation, ContainerExit.of(status, ""), 0))
          .singleElement()
          .matches(command -> !((Tell) command).notice().causedByApp());
    }
    assertThat(run(allocation, ContainerExit.of(ContainerExitStatus.KILLED_EXCEEDED_PMEM, ""), 0))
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
    allocation.granted("a");
    allocation.granted("b");

    allocation.want(1);
    assertThat(allocation.tick(0)).isEmpty();
    allocation.abandon("1", 0);
    assertThat(allocation.release("1")).containsExactly(new HandBack("a"));
    assertThat(allocation.ended("a", CRASH, 0)).isEmpty();
    assertThat(allocation.tick(Allocation.EXIT_WAIT_MILLIS)).isEmpty();
    assertThat(allocation.releaseAll()).containsExactly(new HandBack("b"));
    assertThat(allocation.missing()).isZero();
  }

  @Test
  void anAbandonedExecutorIsReplacedOnceYarnHasHadTimeToSayWhy() {
    Allocation allocation = wanting(1, Map.of());
    allocation.granted("a");

    allocation.abandon("1", 0);
    allocation.abandon("1", 2000);

    assertThat(allocation.expectsNews()).isTrue();
    assertThat(allocation.tick(Allocation.EXIT_WAIT_MILLIS - 1)).isEmpty();
    assertThat(allocation.tick(Allocation.EXIT_WAIT_MILLIS))
        .startsWith(new HandBack("a"))
        .hasSize(2);
    assertThat(allocation.missing()).isEqualTo(1);
  }

  @Test
  void aLaterAttemptUsesOtherIds() {
    Allocation allocation = new Allocation(Settings.empty(), 2);
    allocation.want(1);

    assertThat(allocation.granted("a")).containsExactly(new Launch("a", "2-1"));
  }
}
