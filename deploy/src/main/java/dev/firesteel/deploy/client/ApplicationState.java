package dev.firesteel.deploy.client;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.client.ApplicationCommand.Admit;
import dev.firesteel.deploy.client.ApplicationCommand.Expect;
import dev.firesteel.deploy.client.ApplicationCommand.Fail;
import dev.firesteel.deploy.client.ApplicationCommand.RemoveExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.TellMaster;
import dev.firesteel.deploy.client.ApplicationCommand.Warn;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ApplicationMessage;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationFailed;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationStatus;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.MasterMessage.ApplicationHeartbeat;
import dev.firesteel.deploy.protocol.MasterMessage.RegisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.UnregisterApplication;
import dev.firesteel.deploy.protocol.Timeouts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A driver's dealings with its Master: an event and the time go in, commands come out.
 *
 * <p>It registers, learns its id, asks for executors, and then sends heartbeats until it stops or
 * fails. If the Master goes away it carries on with the executors that it has, and fails when the
 * last one is gone.
 */
public final class ApplicationState {
  private final ApplicationDescription description;
  private final long masterTimeout;

  /** Has reached this driver, and the Master has not reported it lost. */
  private final Set<Integer> connected = new TreeSet<>();

  /** The connected ones that the scheduler still uses. */
  private final Set<Integer> usable = new TreeSet<>();

  private final Set<Integer> abandoned = new TreeSet<>();
  private final BitSet lost = new BitSet();
  private @Nullable String id;
  private int lossesSeen;
  private long lastHeard;
  private long lastSent;
  private String lastWarning = "";
  private boolean admitted;
  private boolean masterDisconnected;
  private boolean ended;

  public ApplicationState(ApplicationDescription description, Settings settings) {
    this.description = description;
    this.masterTimeout = settings.get(Timeouts.WORKER_TIMEOUT).toMillis();
  }

  public List<ApplicationCommand> connectedToMaster(long now) {
    lastHeard = now;
    return report(now);
  }

  public List<ApplicationCommand> requestExecutors(long now) {
    admitted = true;
    return report(now);
  }

  public List<ApplicationCommand> disconnectedFromMaster(long now) {
    masterDisconnected = true;
    return ended || usable.isEmpty()
        ? tick(now)
        : List.of(new Warn("Lost the Master. Jobs carry on, but no executor will be replaced."));
  }

  public List<ApplicationCommand> receive(ApplicationMessage message, long now) {
    if (ended || (id != null && !id.equals(message.applicationId()))) {
      return List.of();
    }
    lastHeard = now;
    if (message instanceof ApplicationFailed failure) {
      return fail(failure.reason());
    }
    List<ApplicationCommand> commands = new ArrayList<>();
    if (id == null) {
      id = message.applicationId();
      commands.add(new Admit(id));
    }
    apply((ApplicationStatus) message, commands);
    return commands;
  }

  public List<ApplicationCommand> tick(long now) {
    if (ended) {
      return List.of();
    }
    if (usable.isEmpty() && masterDisconnected) {
      return fail("The connection to the Master is lost, and this application has no executor.");
    }
    if (usable.isEmpty() && now - lastHeard > masterTimeout) {
      return fail(
          "The Master has been silent for "
              + masterTimeout / 1000
              + " s, and this application has no executor.");
    }
    return now - lastSent >= Timeouts.heartbeatInterval(masterTimeout) ? report(now) : List.of();
  }

  public List<ApplicationCommand> executorConnected(int executor, long now) {
    if (lost.get(executor)) {
      return List.of();
    }
    connected.add(executor);
    usable.add(executor);
    return report(now);
  }

  /** The executor has closed its connection. Its Worker is about to say why. */
  public void executorDisconnected(int executor) {
    usable.remove(executor);
  }

  /** Has the executor killed and replaced. */
  public List<ApplicationCommand> abandon(int executor, long now) {
    usable.remove(executor);
    return !lost.get(executor) && abandoned.add(executor) ? report(now) : List.of();
  }

  public List<ApplicationCommand> stop() {
    ended = true;
    return id == null || masterDisconnected
        ? List.of()
        : List.of(new TellMaster(new UnregisterApplication(id)));
  }

  private void apply(ApplicationStatus status, List<ApplicationCommand> commands) {
    for (ExecutorLoss loss : status.losses()) {
      if (loss.sequence() == lossesSeen + 1) {
        lossesSeen++;
        lost.set(loss.executor());
        connected.remove(loss.executor());
        usable.remove(loss.executor());
        abandoned.remove(loss.executor());
        commands.add(new RemoveExecutor(loss));
      }
    }
    if (status.grantedCores().isPresent()) {
      commands.add(new Expect(status.grantedCores().get()));
    }
    String warning = status.waitingBecause().orElse("");
    if (!warning.isEmpty() && !warning.equals(lastWarning)) {
      commands.add(new Warn("Waiting for an executor. " + warning));
    }
    lastWarning = warning;
  }

  private List<ApplicationCommand> report(long now) {
    if (ended || masterDisconnected) {
      return List.of();
    }
    lastSent = now;
    return List.of(
        new TellMaster(
            id == null || !admitted
                ? new RegisterApplication(description)
                : new ApplicationHeartbeat(
                    id, new ArrayList<>(connected), new ArrayList<>(abandoned), lossesSeen)));
  }

  private List<ApplicationCommand> fail(String reason) {
    List<ApplicationCommand> commands = new ArrayList<>(stop());
    commands.add(new Fail(reason));
    return commands;
  }
}
