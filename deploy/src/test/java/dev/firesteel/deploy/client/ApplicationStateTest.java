package dev.firesteel.deploy.client;

import static dev.firesteel.deploy.protocol.Descriptions.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.client.ApplicationCommand.Admit;
import dev.firesteel.deploy.client.ApplicationCommand.Fail;
import dev.firesteel.deploy.client.ApplicationCommand.RemoveExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.TellMaster;
import dev.firesteel.deploy.client.ApplicationCommand.Warn;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationFailed;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationStatus;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.MasterMessage.ApplicationHeartbeat;
import dev.firesteel.deploy.protocol.MasterMessage.RegisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.UnregisterApplication;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ApplicationStateTest {
  private static final ExecutorLoss FIRST_LOSS = new ExecutorLoss(1, 4, "code 1", true);
  private static final ExecutorLoss SECOND_LOSS = new ExecutorLoss(2, 3, "code 1", true);

  private final ApplicationState state = new ApplicationState(sized(1, 512, 2), Settings.empty());

  @Test
  void asksForExecutorsOnlyAfterTheyAreAdmitted() {
    TellMaster register = new TellMaster(new RegisterApplication(sized(1, 512, 2)));
    assertThat(state.connectedToMaster(0)).containsExactly(register);
    assertThat(state.receive(status(), 0)).containsExactly(new Admit("app"));
    assertThat(state.tick(5_000)).containsExactly(register);
    assertThat(state.requestExecutors(5_000)).containsExactly(heartbeat(List.of(), List.of(), 0));
  }

  @Test
  void passesOnEachLossOnce() {
    start();

    assertThat(state.receive(status(FIRST_LOSS, SECOND_LOSS), 0))
        .containsExactly(new RemoveExecutor(FIRST_LOSS), new RemoveExecutor(SECOND_LOSS));
    assertThat(state.receive(status(FIRST_LOSS), 0)).isEmpty();
    assertThat(state.executorConnected(4, 0)).isEmpty();
    assertThat(state.tick(5_000)).containsExactly(heartbeat(List.of(), List.of(), 2));
  }

  @Test
  void asksForAKillUntilTheExecutorIsReportedLost() {
    start();
    state.executorConnected(4, 0);

    assertThat(state.abandon(4, 0)).containsExactly(heartbeat(List.of(4), List.of(4), 0));
    assertThat(state.tick(5_000)).containsExactly(heartbeat(List.of(4), List.of(4), 0));
    state.receive(status(FIRST_LOSS), 5_000);
    assertThat(state.tick(10_000)).containsExactly(heartbeat(List.of(), List.of(), 1));
  }

  @Test
  void carriesOnWithoutTheMasterUntilTheLastExecutorIsGone() {
    start();
    state.executorConnected(0, 0);
    assertThat(state.disconnectedFromMaster(0)).singleElement().isInstanceOf(Warn.class);
    assertThat(state.tick(600_000)).isEmpty();

    state.executorDisconnected(0);
    assertThat(state.tick(600_001)).singleElement().isInstanceOf(Fail.class);
    assertThat(state.tick(700_000)).isEmpty();
  }

  @Test
  void failsWhenItHasNoExecutorAndTheMasterIsSilent() {
    start();

    assertThat(state.tick(60_001)).last().asString().contains("silent for 60 s");
  }

  @Test
  void warnsOnceOfAWaitAndLeavesWhenTheMasterFailsIt() {
    start();
    ApplicationStatus waiting =
        new ApplicationStatus("app", Optional.empty(), List.of(), Optional.of("Busy."));

    assertThat(state.receive(waiting, 0))
        .containsExactly(new Warn("Waiting for an executor. Busy."));
    assertThat(state.receive(waiting, 0)).isEmpty();
    assertThat(state.receive(new ApplicationFailed("another", "no"), 0)).isEmpty();
    assertThat(state.receive(new ApplicationFailed("app", "no"), 0))
        .containsExactly(new TellMaster(new UnregisterApplication("app")), new Fail("no"));
  }

  private void start() {
    state.connectedToMaster(0);
    state.receive(status(), 0);
    state.requestExecutors(0);
  }

  private static ApplicationStatus status(ExecutorLoss... losses) {
    return new ApplicationStatus("app", Optional.empty(), List.of(losses), Optional.empty());
  }

  private static TellMaster heartbeat(List<Integer> connected, List<Integer> abandoned, int seen) {
    return new TellMaster(new ApplicationHeartbeat("app", connected, abandoned, seen));
  }
}
