package dev.firesteel.deploy.client;

import static dev.firesteel.deploy.protocol.Descriptions.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.client.ApplicationCommand.Admit;
import dev.firesteel.deploy.client.ApplicationCommand.DrainExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.Fail;
import dev.firesteel.deploy.client.ApplicationCommand.RemoveExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.TellMaster;
import dev.firesteel.deploy.client.ApplicationCommand.Warn;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationFailed;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationStatus;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.Leader;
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
    assertThat(state.connectedToMaster(0))
        .containsExactly(new TellMaster(Leader.ALL, new RegisterApplication(sized(1, 512, 2))));

    assertThat(state.receive(status(), 0, 0)).containsExactly(new Admit("app"));
    assertThat(heartbeatIn(state.tick(5_000)).wantedExecutors()).isEmpty();
    assertThat(heartbeatIn(state.requestExecutors(3, 5_000)).wantedExecutors()).contains(3);
  }

  @Test
  void passesOnEachLossOnce() {
    start();

    assertThat(state.receive(status(FIRST_LOSS, SECOND_LOSS), 0, 0))
        .containsExactly(new RemoveExecutor(FIRST_LOSS), new RemoveExecutor(SECOND_LOSS));
    assertThat(state.receive(status(FIRST_LOSS), 0, 0)).isEmpty();
    assertThat(state.executorConnected(4, 0)).isEmpty();
    assertThat(report(state.tick(5_000))).isEqualTo(List.of(List.of(), List.of(), 2));
  }

  @Test
  void asksForAKillUntilTheExecutorIsReportedLost() {
    start();
    state.executorConnected(4, 0);

    assertThat(report(state.abandon(4, 0))).isEqualTo(List.of(List.of(4), List.of(4), 0));
    assertThat(report(state.tick(5_000))).isEqualTo(List.of(List.of(4), List.of(4), 0));
    state.receive(status(FIRST_LOSS), 0, 5_000);
    assertThat(report(state.tick(10_000))).isEqualTo(List.of(List.of(), List.of(), 1));
  }

  @Test
  void carriesOnWithoutTheMasterUntilTheLastExecutorIsGone() {
    start();
    state.executorConnected(0, 0);
    assertThat(state.disconnectedFromMaster(0, 0)).singleElement().isInstanceOf(Warn.class);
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
        new ApplicationStatus(
            "app", 0, Optional.empty(), List.of(), List.of(), Optional.of("Busy."));

    assertThat(state.receive(waiting, 0, 0))
        .containsExactly(new Warn("Waiting for an executor. Busy."));
    assertThat(state.receive(waiting, 0, 0)).isEmpty();
    assertThat(state.receive(new ApplicationFailed("another", 0, "no"), 0, 0)).isEmpty();
    assertThat(state.receive(new ApplicationFailed("app", 0, "no"), 0, 0))
        .containsExactly(
            new TellMaster(0, new UnregisterApplication("app", ApplicationOutcome.failed("no"))),
            new Fail("no"));
  }

  @Test
  void waitsForTheNextLeaderWhoseLossesCountFromOneAndRefusesTheLast() {
    start();
    state.receive(inTerm(5, FIRST_LOSS), 0, 0);
    state.disconnectedFromMaster(0, 0);
    assertThat(state.tick(5_000)).singleElement().extracting("master").isEqualTo(Leader.ALL);

    ExecutorLoss next = new ExecutorLoss(2, 9, "gone", false);
    assertThat(state.receive(inTerm(6, FIRST_LOSS, next), 1, 5_000))
        .containsExactly(new RemoveExecutor(next));
    assertThat(state.receive(new ApplicationFailed("app", 5, "deposed"), 0, 5_000)).isEmpty();
  }

  @Test
  void drainsAnExecutorThatItUsesAndDropsOneThatIsStillStarting() {
    start();
    state.executorConnected(0, 0);
    ApplicationStatus draining =
        new ApplicationStatus(
            "app", 0, Optional.empty(), List.of(), List.of(0, 1), Optional.empty());

    List<ApplicationCommand> commands = state.receive(draining, 0, 0);

    assertThat(commands).startsWith(new DrainExecutor(0));
    assertThat(heartbeatIn(commands.subList(1, 2)).abandoned()).containsExactly(1);
    assertThat(state.receive(draining, 0, 0)).isEmpty();
  }

  @Test
  void doesNotFailForLackOfExecutorsThatItDoesNotWant() {
    start();
    state.requestExecutors(0, 0);

    assertThat(state.tick(600_000)).noneMatch(Fail.class::isInstance);
  }

  private void start() {
    state.connectedToMaster(0);
    state.receive(status(), 0, 0);
    state.requestExecutors(2, 0);
  }

  private static ApplicationStatus status(ExecutorLoss... losses) {
    return new ApplicationStatus(
        "app", 0, Optional.empty(), List.of(losses), List.of(), Optional.empty());
  }

  private static ApplicationStatus inTerm(long term, ExecutorLoss... losses) {
    return new ApplicationStatus(
        "app", term, Optional.empty(), List.of(losses), List.of(), Optional.empty());
  }

  private static ApplicationHeartbeat heartbeatIn(List<ApplicationCommand> commands) {
    assertThat(commands).hasSize(1);
    return (ApplicationHeartbeat) ((TellMaster) commands.get(0)).message();
  }

  /** The connected and the abandoned executors, and the losses seen. */
  private static List<Object> report(List<ApplicationCommand> commands) {
    ApplicationHeartbeat heartbeat = heartbeatIn(commands);
    return List.of(heartbeat.connected(), heartbeat.abandoned(), heartbeat.lossesSeen());
  }
}
