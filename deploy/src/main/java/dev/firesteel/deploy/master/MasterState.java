package dev.firesteel.deploy.master;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.master.MasterCommand.Answer;
import dev.firesteel.deploy.master.MasterCommand.Log;
import dev.firesteel.deploy.master.Stored.ApplicationEntry;
import dev.firesteel.deploy.master.Stored.Counters;
import dev.firesteel.deploy.master.Stored.DriverEntry;
import dev.firesteel.deploy.master.Stored.WorkerEntry;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.Action;
import dev.firesteel.deploy.protocol.MasterMessage.ApplicationHeartbeat;
import dev.firesteel.deploy.protocol.MasterMessage.ClearCompleted;
import dev.firesteel.deploy.protocol.MasterMessage.CorrectOutcome;
import dev.firesteel.deploy.protocol.MasterMessage.DriverStatusRequest;
import dev.firesteel.deploy.protocol.MasterMessage.KillAllDrivers;
import dev.firesteel.deploy.protocol.MasterMessage.KillApplication;
import dev.firesteel.deploy.protocol.MasterMessage.KillDriver;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterMessage.RegisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.SubmitDriver;
import dev.firesteel.deploy.protocol.MasterMessage.UnregisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.Status;
import dev.firesteel.deploy.protocol.MasterSnapshot.WorkerSummary;
import dev.firesteel.deploy.protocol.ProcessExit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One leader's state, for one term: an event and the time go in, commands come out.
 *
 * <ul>
 *   <li>A Worker joins with its first heartbeat, gets nothing new once it drains, and is lost when
 *       it disconnects or stays silent.
 *   <li>Every decision is stored before anyone is told, so a new leader starts from the very
 *       decisions of the last, and a deposed one, whose writes fail, decides nothing.
 *   <li>A new leader is recovering until all stored Workers and applications have reported or timed
 *       out. Meanwhile it serves those that have.
 * </ul>
 *
 * @param <L> what stands for a connection
 */
public final class MasterState<L> {
  private static final int RETAINED_DEAD_WORKERS = 100;
  private static final String STOPPED = "has stopped";

  private final ClusterState<L> cluster;
  private final Applications<L> applications;
  private final Drivers<L> drivers;

  /** By address, as text: the first hash of a record would slow every start. */
  private final Map<String, WorkerSummary> deadWorkers = new LinkedHashMap<>();

  private Optional<String> webUiUrl = Optional.empty();
  private boolean recovering;

  private MasterState(Settings settings, long term, Counters counters, long startEpochMillis) {
    cluster = new ClusterState<>(MasterRules.of(settings), term, counters, startEpochMillis);
    applications = new Applications<>(cluster);
    drivers = new Drivers<>(cluster, applications);
  }

  /** A Master without recovery. Times are milliseconds since {@code startEpochMillis}. */
  public static <L> MasterState<L> alone(Settings settings, long startEpochMillis) {
    return new MasterState<>(settings, 0, new Counters(0, 0), startEpochMillis);
  }

  /** A Master that has been elected, with what earlier leaders have stored. */
  public static <L> MasterState<L> elected(
      Settings settings, long term, Collection<Stored> stored, long startEpochMillis) {
    Counters counters = all(Counters.class, stored).findAny().orElse(new Counters(0, 0));
    MasterState<L> state = new MasterState<>(settings, term, counters, startEpochMillis);
    all(WorkerEntry.class, stored)
        .sorted(Comparator.comparing(WorkerEntry::id))
        .forEach(
            entry ->
                state.cluster.workers.put(
                    entry.id(), new WorkerInfo<>(WorkerInfo.descriptionOf(entry))));
    all(ApplicationEntry.class, stored)
        .sorted(
            Comparator.comparingLong(ApplicationEntry::startTime)
                .thenComparing(ApplicationEntry::id))
        .forEach(state.applications::restore);
    all(DriverEntry.class, stored)
        .sorted(Comparator.comparingLong(DriverEntry::submitTime).thenComparing(DriverEntry::id))
        .forEach(state.drivers::restore);
    state.recovering = !state.haveAllReported();
    state.cluster.inform("This Master leads, in term " + term + ", and is " + state.status() + ".");
    return state;
  }

  public List<MasterCommand<L>> receive(MasterMessage message, L sender, long now) {
    if (message instanceof WorkerHeartbeat heartbeat) {
      onWorkerHeartbeat(heartbeat, sender, now);
    } else if (message instanceof ApplicationHeartbeat heartbeat) {
      applications.heardFrom(heartbeat, sender, now);
      heartbeat.driverId().ifPresent(id -> drivers.runs(id, heartbeat.applicationId()));
    } else if (message instanceof RegisterApplication registration) {
      applications.register(registration.description(), sender, now);
    } else if (message instanceof UnregisterApplication farewell) {
      applications.unregister(farewell.applicationId(), farewell.outcome(), sender, now);
    } else if (message instanceof Action action) {
      cluster.issue(new Answer<>(act(action, now)));
    } else {
      throw new IllegalStateException("Nothing handles " + message.getClass() + ".");
    }
    return settle(now);
  }

  public List<MasterCommand<L>> disconnected(L link, long now) {
    applications.disconnected(link, now);
    for (WorkerInfo<L> worker : new ArrayList<>(cluster.workers.values())) {
      if (link.equals(worker.link())) {
        lose(worker, worker.isDraining() ? STOPPED : "has disconnected", now);
      }
    }
    return settle(now);
  }

  public List<MasterCommand<L>> tick(long now) {
    for (WorkerInfo<L> worker : new ArrayList<>(cluster.workers.values())) {
      long limit =
          worker.link() == null ? cluster.rules.recoveryTimeout() : cluster.rules.workerTimeout();
      if (now - worker.lastHeard() > limit) {
        lose(worker, "was silent for " + limit / 1000 + " s", now);
      }
    }
    applications.tick(now);
    cluster.placeSoon();
    return settle(now);
  }

  /** Workers link to it. */
  public void setWebUiUrl(Optional<String> url) {
    webUiUrl = url;
  }

  public MasterSnapshot snapshot(String url) {
    List<WorkerSummary> workers = new ArrayList<>();
    for (WorkerInfo<L> worker : cluster.workers.values()) {
      workers.add(worker.summary(cluster.startEpochMillis));
    }
    workers.addAll(deadWorkers.values());
    return new MasterSnapshot(
        url,
        status(),
        List.copyOf(workers),
        applications.activeSummaries(),
        applications.completedSummaries(),
        drivers.activeSummaries(),
        drivers.completedSummaries());
  }

  private Status status() {
    return recovering ? Status.RECOVERING : Status.ALIVE;
  }

  private Outcome act(Action action, long now) {
    if (action instanceof SubmitDriver submission) {
      return drivers.submit(submission.description(), now);
    } else if (action instanceof DriverStatusRequest request) {
      return drivers.status(request.driverId());
    } else if (action instanceof KillDriver kill) {
      return drivers.kill(kill.driverId());
    } else if (action instanceof KillAllDrivers) {
      return drivers.killAll();
    } else if (action instanceof KillApplication kill) {
      return applications.kill(kill.applicationId(), now);
    } else if (action instanceof CorrectOutcome late) {
      applications.correct(
          late.applicationId(),
          before -> before.equals(Applications.KILLED_BY_OPERATOR) ? before : late.outcome());
      return new Outcome(true, true, "", Optional.empty());
    } else if (action instanceof ClearCompleted) {
      drivers.clearCompleted();
      applications.clearCompleted();
      return new Outcome(true, true, "", Optional.empty());
    }
    throw new IllegalStateException("Nothing handles " + action.getClass() + ".");
  }

  private void onWorkerHeartbeat(WorkerHeartbeat heartbeat, L sender, long now) {
    WorkerInfo<L> worker = cluster.workers.get(heartbeat.worker().id());
    if (worker == null) {
      worker = new WorkerInfo<>(heartbeat.worker());
      cluster.add(worker);
      deadWorkers.remove(heartbeat.worker().address().toString());
      cluster.inform("Registered " + worker.id + " with " + worker.offered + ".");
    }
    if (!worker.heardFrom(heartbeat, sender, now)) {
      return;
    }
    cluster.tell(worker);
    if (heartbeat.draining() && !worker.isDraining()) {
      drain(worker);
    }
    for (ProcessExit exit : heartbeat.exits()) {
      ExecutorInfo<L> executor = worker.executor(exit.id());
      if (executor != null) {
        applications.exited(executor, exit, now);
      } else {
        drivers.exited(worker, exit, now);
      }
    }
  }

  private void drain(WorkerInfo<L> worker) {
    worker.drain();
    cluster.inform(worker.id + " is draining.");
    cluster.placeSoon();
    for (ExecutorInfo<L> executor : worker.executors()) {
      cluster.tell(executor.application);
    }
  }

  private void lose(WorkerInfo<L> worker, String how, long now) {
    cluster.issue(new Log<>(!worker.isDraining(), "Lost " + worker.id + ", which " + how + "."));
    String reason = "Its Worker, " + worker.id + ", " + how;
    applications.workerLost(worker, reason);
    drivers.workerLost(worker, reason, now);
    cluster.erase(worker);
    Optional<String> loss = how.equals(STOPPED) ? Optional.empty() : Optional.of("It " + how + ".");
    deadWorkers.put(
        worker.description().address().toString(), worker.obituary(cluster.startEpochMillis, loss));
    if (deadWorkers.size() > RETAINED_DEAD_WORKERS) {
      deadWorkers.remove(deadWorkers.keySet().iterator().next());
    }
  }

  private boolean haveAllReported() {
    for (WorkerInfo<L> worker : cluster.workers.values()) {
      if (worker.link() == null) {
        return false;
      }
    }
    return applications.haveAllReported();
  }

  private List<MasterCommand<L>> settle(long now) {
    if (recovering && haveAllReported()) {
      recovering = false;
      cluster.inform("Recovery is complete, and this Master is ALIVE.");
    }
    return cluster.settle(
        () -> {
          drivers.place(now);
          applications.place(now);
        },
        webUiUrl);
  }

  private static <T> Stream<T> all(Class<T> type, Collection<Stored> stored) {
    return stored.stream().filter(type::isInstance).map(type::cast);
  }
}
