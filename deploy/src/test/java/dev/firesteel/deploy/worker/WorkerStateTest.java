package dev.firesteel.deploy.worker;

import static dev.firesteel.deploy.protocol.Descriptions.executor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.Descriptions;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.Leader;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import dev.firesteel.deploy.worker.WorkerCommand.Drained;
import dev.firesteel.deploy.worker.WorkerCommand.Kill;
import dev.firesteel.deploy.worker.WorkerCommand.Launch;
import dev.firesteel.deploy.worker.WorkerCommand.Reconnect;
import dev.firesteel.deploy.worker.WorkerCommand.TellMaster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorkerStateTest {
  private static final Resources OFFERED = new Resources(2, 1024);
  private static final ExecutorSpec FIRST = executor(0, 1, 1024);
  private static final ExecutorSpec SECOND = executor(1, 1, 1024);
  private static final ProcessExit FIRST_EXIT =
      new ProcessExit(FIRST.id(), Optional.of(1), "code 1");

  private final WorkerState worker =
      new WorkerState(Descriptions.worker("w", OFFERED), Settings.empty());

  @BeforeEach
  void runTheFirstExecutor() {
    assertThat(worker.connected(0)).containsExactly(toAll(heartbeat(1)));
    assertThat(assign(5, FIRST)).containsExactly(new Launch(FIRST));
  }

  @Test
  void ignoresRepeatedAndLateAssignments() {
    assertThat(assign(5, FIRST)).isEmpty();
    assertThat(assign(6, FIRST)).isEmpty();
    assertThat(assign(4)).isEmpty();
  }

  @Test
  void launchesAReplacementOnlyOnceTheKilledProcessHasFreedItsMemory() {
    assertThat(assign(6, SECOND)).containsExactly(new Kill(FIRST.id()));
    assertThat(assign(7, SECOND)).isEmpty();
    assertThat(worker.exited(FIRST_EXIT, 0)).containsExactly(new Launch(SECOND));
  }

  @Test
  void reportsAnExitUntilTheMasterHasHeardAndNeverLaunchesItAgain() {
    assertThat(worker.exited(FIRST_EXIT, 0)).containsExactly(heartbeat(1, FIRST_EXIT));
    assertThat(assign(6, FIRST)).isEmpty();
    assertThat(worker.tick(1_000)).isEmpty();
    assertThat(worker.tick(3_000)).containsExactly(heartbeat(1, FIRST_EXIT));

    assign(7);
    assertThat(worker.tick(6_000)).containsExactly(heartbeat(1));
  }

  @Test
  void keepsExecutorsWithoutAMasterAndObeysTheNextOne() {
    worker.disconnected(0);
    assertThat(worker.tick(600_000)).containsExactly(new Reconnect());

    assertThat(worker.connected(600_000)).containsExactly(toAll(heartbeat(2)));
    assertThat(assign(1)).containsExactly(new Kill(FIRST.id()));
  }

  @Test
  void leavesAMasterThatStaysSilent() {
    assertThat(worker.tick(60_000)).containsExactly(heartbeat(1));
    assertThat(worker.tick(60_001)).containsExactly(new Reconnect());
    assertThat(worker.tick(70_000)).containsExactly(toAll(heartbeat(1)));
  }

  @Test
  void followsTheLatestTermAndRefusesADeposedLeader() {
    worker.receive(new Assignment(7, 9, List.of(FIRST), List.of(), false, Optional.empty()), 0, 0);
    worker.receive(
        new Assignment(8, 1, List.of(), List.of(FIRST.id()), false, Optional.empty()), 1, 0);
    worker.disconnected(1);

    assertThat(
            worker.receive(
                new Assignment(7, 10, List.of(), List.of(), false, Optional.empty()), 0, 0))
        .isEmpty();
    assertThat(worker.tick(3_000)).containsExactly(toAll(heartbeat(1)));
  }

  @Test
  void stopsASupervisedDriverOnlyIfALeaderMayHaveStartedItElsewhere() {
    DriverSpec supervised = driver("supervised", true);
    assign(6, supervised, driver("plain", false));
    worker.exited(FIRST_EXIT, 0);
    worker.disconnected(0);

    worker.noMasterRuns(100_000);
    assertThat(worker.tick(220_000)).noneMatch(Kill.class::isInstance);
    assertThat(worker.tick(220_001))
        .filteredOn(Kill.class::isInstance)
        .containsExactly(new Kill(supervised.id()));
  }

  @Test
  void isDrainedOnceTheMasterKnowsAndNothingRuns() {
    worker.drain(0);
    assign(6);
    worker.exited(FIRST_EXIT, 0);
    assertThat(worker.tick(1)).isEmpty();

    worker.receive(new Assignment(0, 7, List.of(), List.of(), true, Optional.empty()), 0, 1);
    assertThat(worker.tick(2)).containsExactly(new Drained());
  }

  @Test
  void givesUpDrainingAtTheDeadline() {
    worker.drain(0);

    assertThat(worker.tick(59_999)).doesNotContain(new Drained());
    assertThat(worker.tick(60_000)).contains(new Drained());
  }

  private static DriverSpec driver(String id, boolean supervised) {
    return new DriverSpec(
        new ProcessId(id, 0), new Resources(1, 512), supervised, Descriptions.driver(Map.of()));
  }

  private List<WorkerCommand> assign(long revision, ProcessSpec... processes) {
    return worker.receive(
        new Assignment(0, revision, List.of(processes), List.of(), false, Optional.empty()), 0, 0);
  }

  private static TellMaster toAll(TellMaster tell) {
    return new TellMaster(Leader.ALL, tell.message());
  }

  private static TellMaster heartbeat(int connection, ProcessExit... exits) {
    return new TellMaster(
        0,
        new WorkerHeartbeat(Descriptions.worker("w", OFFERED), connection, false, List.of(exits)));
  }
}
