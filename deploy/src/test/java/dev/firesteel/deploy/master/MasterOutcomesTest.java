package dev.firesteel.deploy.master;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.firesteel.common.LogTail;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.core.cluster.ApplicationOutcome.Kind;
import dev.firesteel.deploy.protocol.Descriptions;
import dev.firesteel.deploy.protocol.MasterMessage.CorrectOutcome;
import dev.firesteel.deploy.protocol.MasterMessage.KillApplication;
import dev.firesteel.deploy.protocol.MasterMessage.KillDriver;
import dev.firesteel.deploy.protocol.MasterMessage.UnregisterApplication;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationPhase;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorState;
import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.ProcessId;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the Master says of applications, executors and Workers that have gone. */
class MasterOutcomesTest extends MasterFixture {
  private static final ApplicationOutcome THREW = ApplicationOutcome.failed("It threw.");

  @BeforeEach
  void addWorker() {
    configure("spark.deploy.recoveryTimeout", "20s");
    worker("a", 4, 4096);
  }

  @Test
  void theOutcomeIsTheDriversWordAndTheStateIsSparks() {
    start("app");
    send("app", new UnregisterApplication(id("app"), THREW));

    assertThat(ended("app").outcome()).contains(THREW);
    assertThat(ended("app").state()).isEqualTo(ApplicationPhase.FINISHED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailureAfterTheStopCountsWhicheverArrivesFirst(boolean overtakes) {
    start("app");
    if (overtakes) {
      ask(new CorrectOutcome(id("app"), THREW));
    }
    send("app", new UnregisterApplication(id("app"), FINISHED));
    if (!overtakes) {
      ask(new CorrectOutcome(id("app"), THREW));
    }

    assertThat(ended("app").outcome()).contains(THREW);
  }

  @Test
  void aDriverThatVanishesLeavesItUnknown() {
    start("app");
    record(master.disconnected("app", now));

    assertThat(kindOf("app")).isEqualTo(Kind.UNKNOWN);
  }

  @Test
  void oneThatEndedWhileNoMasterLedIsUnknown() {
    start("app");
    failOver();
    heartbeat("a");
    pass(21);

    assertThat(kindOf("app")).isEqualTo(Kind.UNKNOWN);
    assertThat(ended("app").state()).isEqualTo(ApplicationPhase.FINISHED);
  }

  @ParameterizedTest
  @CsvSource({"FINISHED,0,FINISHED", "UNKNOWN,0,FINISHED", "FINISHED,1,FAILED", "FAILED,0,FAILED"})
  void aClusterModeDriversExitCodeCounts(Kind own, int code, Kind expected) {
    driverId = submit(Map.of());
    start("app");
    send("app", new UnregisterApplication(id("app"), new ApplicationOutcome(own, "")));
    exitDriver(0, code);

    assertThat(kindOf("app")).isEqualTo(expected);
    assertThat(ended("app").driverId()).contains(driverId);
    assertThat(ended("app").toString()).doesNotContain("private");
  }

  @Test
  void killingADriverKillsItsApplication() {
    driverId = submit(Map.of());
    start("app");
    ask(new KillDriver(driverId));
    send("app", new UnregisterApplication(id("app"), ApplicationOutcome.unknown("")));

    assertThat(kindOf("app")).isEqualTo(Kind.KILLED);
  }

  @Test
  void aKilledApplicationStaysKilledWhenItsProgramThenFails() {
    driverId = submit(Map.of());
    start("app");
    ask(new KillApplication(id("app")));
    ask(new CorrectOutcome(id("app"), THREW));
    exitDriver(0, 1);

    assertThat(kindOf("app")).isEqualTo(Kind.KILLED);
  }

  @Test
  void eachAttemptOfASupervisedDriverHasItsOwnOutcome() {
    driverId = submit(Map.of("spark.driver.supervise", "true"));
    start("first");
    exitDriver(0, 1);
    record(master.disconnected("first", now));
    pass(2);
    start("second");
    send("second", new UnregisterApplication(id("second"), FINISHED));
    exitDriver(1, 0);

    assertThat(kindOf("first")).isEqualTo(Kind.FAILED);
    assertThat(kindOf("second")).isEqualTo(Kind.FINISHED);
  }

  @Test
  void anExecutorSaysWhyItHasGone() {
    start("app");
    exitOn("a", 1);
    worker("b", 4, 4096);
    record(master.disconnected("a", now));
    send("app", new UnregisterApplication(id("app"), FINISHED));

    assertThat(ended("app").executors())
        .extracting(ExecutorSummary::state, ExecutorSummary::note)
        .containsExactly(
            tuple(ExecutorState.FAILED, "bad option"),
            tuple(ExecutorState.LOST, "Its Worker, a, has disconnected"),
            tuple(ExecutorState.ENDED, "Its application has ended"));
  }

  @Test
  void aWorkerThatWasStoppedIsNoLoss() {
    worker("b", 1, 1024);
    drain("a");
    record(master.disconnected("a", now));
    record(master.disconnected("b", now));

    assertThat(snapshot().workers())
        .map(WorkerSummary::loss)
        .containsExactly(Optional.empty(), Optional.of("It has disconnected."));
  }

  private void start(String name) {
    application(name, Descriptions.sized(1, 1024, 1));
  }

  private void exitDriver(int attempt, int code) {
    heartbeat(
        "a",
        new ProcessExit(
            new ProcessId(driverId, attempt),
            Optional.of(code),
            "It exited." + LogTail.FOLLOWS + "private"));
  }

  private ApplicationSummary ended(String name) {
    return snapshot().completedApplications().stream()
        .filter(application -> application.id().equals(id(name)))
        .findAny()
        .orElseThrow();
  }

  private Kind kindOf(String name) {
    return ended(name).outcome().orElseThrow().kind();
  }
}
