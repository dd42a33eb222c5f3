package dev.firesteel.deploy.client;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.client.ApplicationCommand.Admit;
import dev.firesteel.deploy.client.ApplicationCommand.DrainExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.Expect;
import dev.firesteel.deploy.client.ApplicationCommand.Fail;
import dev.firesteel.deploy.client.ApplicationCommand.RemoveExecutor;
import dev.firesteel.deploy.client.ApplicationCommand.TellMaster;
import dev.firesteel.deploy.client.ApplicationCommand.Warn;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ApplicationMessage;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationFailed;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationStatus;
import dev.firesteel.deploy.protocol.DriverSettings;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import dev.firesteel.deploy.protocol.Leader;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.ApplicationHeartbeat;
import dev.firesteel.deploy.protocol.MasterMessage.RegisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.UnregisterApplication;
import dev.firesteel.deploy.protocol.Timeouts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A driver's dealings with its Masters: an event and the time go in, commands come out.
 *
 * <p>It registers, learns its id, asks for executors, and then sends heartbeats until it stops or
 * fails. While it has no leader it carries on with the executors that it has. It fails if it has
 * none, wants some, and no leader can come or none has come in time.
 */
public final class ApplicationState {
  private final ApplicationDescription description;
  private final Optional<String> driverId;
  private final long masterTimeout;
  private final Leader leader = new Leader();

  /** Has reached this driver, and the Master has not reported it lost. */
  private final Set<Integer> connected = new TreeSet<>();

  /** The connected ones that the scheduler still uses. */
  private final Set<Integer> usable = new TreeSet<>();

  private final Set<Integer> abandoned = new TreeSet<>();
  private final BitSet draining = new BitSet();
  private final BitSet lost = new BitSet();
  private @Nullable String id;
  private Optional<Integer> wanted = Optional.empty();
  private Optional<String> webUiUrl = Optional.empty();
  private int lossesSeen;
  private long heartbeats;
  private long lastHeard;
  private long lastSent;
  private String lastWarning = "";
  private boolean masterGoneForGood;
  private boolean ended;

  public ApplicationState(ApplicationDescription description, Settings settings) {
    this.description = description;
    this.driverId = settings.get(DriverSettings.ID);
    this.masterTimeout = settings.get(Timeouts.WORKER_TIMEOUT).toMillis();
  }

  /** There is a new connection to a Master. Nothing may be passed in from one that has ended. */
  public List<ApplicationCommand> connectedToMaster(long now) {
    if (id == null) {
      lastHeard = now;
    }
    return report(now);
  }

  /** Asks for that many in all, within the limit on cores. A lower number ends none. */
  public List<ApplicationCommand> requestExecutors(int total, long now) {
    wanted = Optional.of(total);
    return report(now);
  }

  public List<ApplicationCommand> servingWebUiAt(Optional<String> url, long now) {
    webUiUrl = url;
    return url.isPresent() ? report(now) : List.of();
  }

  public List<ApplicationCommand> disconnectedFromMaster(int master, long now) {
    if (!leader.disconnected(master) || ended) {
      return List.of();
    }
    if (leader.term() > 0) {
      return List.of(new Warn("Lost the Master. Jobs carry on while the next leader is awaited."));
    }
    masterGoneForGood = true;
    return usable.isEmpty()
        ? tick(now)
        : List.of(new Warn("Lost the Master. Jobs carry on, but no executor will be replaced."));
  }

  public List<ApplicationCommand> receive(ApplicationMessage message, int sender, long now) {
    long termBefore = leader.term();
    if (ended
        || masterGoneForGood
        || (id != null && !id.equals(message.applicationId()))
        || !leader.accept(sender, message.term())) {
      return List.of();
    }
    if (leader.term() != termBefore) {
      lossesSeen = 0;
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
    ApplicationStatus status = (ApplicationStatus) message;
    noteLosses(status.losses(), commands);
    noteDraining(status.draining(), commands, now);
    noteGrant(status, commands);
    return commands;
  }

  public List<ApplicationCommand> tick(long now) {
    if (ended) {
      return List.of();
    }
    boolean stuck = usable.isEmpty() && wanted.orElse(1) > 0;
    if (stuck && masterGoneForGood) {
      return fail("The connection to the Master is lost, and this application has no executor.");
    }
    if (stuck && now - lastHeard > masterTimeout) {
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

  /** Has the executor killed, and replaced if as many are still wanted. */
  public List<ApplicationCommand> abandon(int executor, long now) {
    usable.remove(executor);
    return !lost.get(executor) && abandoned.add(executor) ? report(now) : List.of();
  }

  public List<ApplicationCommand> stop(ApplicationOutcome outcome) {
    ended = true;
    return id == null || masterGoneForGood
        ? List.of()
        : List.of(new TellMaster(leader.audience(), new UnregisterApplication(id, outcome)));
  }

  private void noteLosses(List<ExecutorLoss> losses, List<ApplicationCommand> commands) {
    for (ExecutorLoss loss : losses) {
      if (loss.sequence() == lossesSeen + 1) {
        lossesSeen++;
        // A new leader may report what the last one did.
        if (!lost.get(loss.executor())) {
          lost.set(loss.executor());
          connected.remove(loss.executor());
          usable.remove(loss.executor());
          abandoned.remove(loss.executor());
          commands.add(new RemoveExecutor(loss));
        }
      }
    }
  }

  private void noteDraining(List<Integer> executors, List<ApplicationCommand> commands, long now) {
    for (int executor : executors) {
      if (!draining.get(executor)) {
        draining.set(executor);
        commands.addAll(
            usable.contains(executor)
                ? List.of(new DrainExecutor(executor))
                : abandon(executor, now));
      }
    }
  }

  private void noteGrant(ApplicationStatus status, List<ApplicationCommand> commands) {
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
    if (ended || masterGoneForGood) {
      return List.of();
    }
    lastSent = now;
    MasterMessage message =
        id == null
            ? new RegisterApplication(description)
            : new ApplicationHeartbeat(
                id,
                leader.term(),
                ++heartbeats,
                description.launch(),
                driverId,
                webUiUrl,
                wanted,
                new ArrayList<>(connected),
                new ArrayList<>(abandoned),
                lossesSeen);
    return List.of(new TellMaster(leader.audience(), message));
  }

  private List<ApplicationCommand> fail(String reason) {
    List<ApplicationCommand> commands = new ArrayList<>(stop(ApplicationOutcome.failed(reason)));
    commands.add(new Fail(reason));
    return commands;
  }
}
