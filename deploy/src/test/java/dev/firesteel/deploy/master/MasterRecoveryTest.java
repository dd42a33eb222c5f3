package dev.firesteel.deploy.master;

import static dev.firesteel.deploy.protocol.Descriptions.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.MasterSnapshot.Status;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MasterRecoveryTest extends MasterFixture {
  private String driver;

  @BeforeEach
  void loseTheLeaderOfABusyCluster() {
    configure("spark.deploy.recoveryTimeout", "20s");
    failOver();
    worker("a", 3, 4096);
    driver = submit(Map.of("spark.driver.supervise", "true"));
    application("driver", sized(1, 512, 1));
    failOver();
  }

  @Test
  void keepsEverythingAsItWasAndIsAliveOnceAllHaveReported() {
    assertThat(driver(driver).state()).isEqualTo(DriverState.UNKNOWN);
    heartbeat("a");
    assertThat(kept.get("a")).containsExactly(new ProcessId(id("driver"), 0));
    assertThat(snapshot().status()).isEqualTo(Status.RECOVERING);

    connected("driver", 0);
    heartbeat("a");
    assertThat(snapshot().status()).isEqualTo(Status.ALIVE);
    assertThat(assignments.get("a"))
        .map(ProcessSpec::id)
        .containsExactly(new ProcessId(driver, 0), new ProcessId(id("driver"), 0));
    assertThat(status("driver").losses()).isEmpty();
  }

  @Test
  void servesNewcomersWhileRecoveringAndUsesNoIdTwice() {
    heartbeat("a");
    application("new", sized(1, 512, 8));

    assertThat(id("new")).endsWith("-0001");
    assertThat(submit(Map.of())).endsWith("-0001");
    assertThat(status("new").grantedCores()).contains(1);
  }

  @Test
  void movesWhatRanOnAWorkerThatDoesNotReportInTime() {
    worker("b", 3, 4096);
    connected("driver", 0);
    pass(20);
    assertThat(assignments.get("b")).isEmpty();

    pass(2);
    assertThat(assignments.get("b"))
        .map(ProcessSpec::id)
        .containsExactly(new ProcessId(driver, 1), new ProcessId(id("driver"), 1));
    assertThat(store).doesNotContainKey("a");
    assertThat(snapshot().status()).isEqualTo(Status.ALIVE);
  }

  @Test
  void dropsAnApplicationThatDoesNotReportInTimeAndTellsItWhy() {
    heartbeat("a");
    pass(21);
    assertThat(kept.get("a")).isEmpty();

    connected("driver", 0);
    assertThat(failure("driver")).contains("recoveryTimeout");
  }

  @Test
  void reportsALossThatTheLastLeaderStoredButDidNotTell() {
    heartbeat("a", new ProcessExit(new ProcessId(id("driver"), 0), Optional.of(1), "exited"));
    failOver();
    connected("driver", 0);

    assertThat(status("driver").losses()).map(ExecutorLoss::executor).containsExactly(0);
  }
}
