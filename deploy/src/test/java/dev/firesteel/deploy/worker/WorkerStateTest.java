package dev.firesteel.deploy.worker;

import static dev.firesteel.deploy.protocol.Descriptions.executor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.ExecutorExit;
import dev.firesteel.deploy.protocol.ExecutorSpec;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import dev.firesteel.deploy.worker.WorkerCommand.Kill;
import dev.firesteel.deploy.worker.WorkerCommand.Launch;
import dev.firesteel.deploy.worker.WorkerCommand.Reconnect;
import dev.firesteel.deploy.worker.WorkerCommand.TellMaster;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorkerStateTest {
  private static final Resources OFFERED = new Resources(2, 1024);
  private static final ExecutorSpec FIRST = executor(0, 1, 1024);
  private static final ExecutorSpec SECOND = executor(1, 1, 1024);
  private static final ExecutorExit FIRST_EXIT = new ExecutorExit(FIRST.id(), "code 1");

  private final WorkerState worker = new WorkerState("w", OFFERED, Settings.empty());

  @BeforeEach
  void runTheFirstExecutor() {
    assertThat(worker.connected(0)).containsExactly(heartbeat(1));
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
    worker.disconnected();
    assertThat(worker.tick(600_000)).isEmpty();

    assertThat(worker.connected(600_000)).containsExactly(heartbeat(2));
    assertThat(assign(1)).containsExactly(new Kill(FIRST.id()));
  }

  @Test
  void leavesAMasterThatStaysSilent() {
    assertThat(worker.tick(60_000)).containsExactly(heartbeat(1));
    assertThat(worker.tick(60_001)).containsExactly(new Reconnect());
    assertThat(worker.tick(70_000)).isEmpty();
  }

  private List<WorkerCommand> assign(long revision, ExecutorSpec... executors) {
    return worker.receive(new Assignment(revision, List.of(executors)), 0);
  }

  private static WorkerCommand heartbeat(int connection, ExecutorExit... exits) {
    return new TellMaster(new WorkerHeartbeat("w", connection, OFFERED, List.of(exits)));
  }
}
