package dev.firesteel.deploy.master;

import dev.firesteel.common.Settings;
import dev.firesteel.deploy.master.MasterCommand.Log;
import dev.firesteel.deploy.master.MasterCommand.TellApplication;
import dev.firesteel.deploy.master.MasterCommand.TellWorker;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationFailed;
import dev.firesteel.deploy.protocol.ExecutorExit;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.ApplicationHeartbeat;
import dev.firesteel.deploy.protocol.MasterMessage.RegisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.UnregisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.Timestamps;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The Master's books: an event and the time go in, commands come out.
 *
 * <ul>
 *   <li>A Worker joins with its first heartbeat, and is lost when it disconnects or stays silent.
 *   <li>An application registers, asks for executors with its first heartbeat, and ends when it
 *       says so, disconnects or stays silent. Applications are served in the order they registered.
 *   <li>An executor is lost when it exits, is abandoned by its driver, fails to reach it in time,
 *       or its Worker is lost. Its resources are free at once, since a Worker launches nothing
 *       before the processes in the way have ended.
 * </ul>
 *
 * @param <L> what stands for a connection
 */
public final class MasterState<L> {
  private static final long EXPLAIN_WAIT_AFTER_MILLIS = 5_000;

  private final MasterRules rules;
  private final long startEpochMillis;
  private final Map<String, WorkerInfo<L>> workers = new LinkedHashMap<>();
  private final Map<String, ApplicationInfo<L>> applications = new LinkedHashMap<>();
  private final Set<WorkerInfo<L>> workersToTell = new LinkedHashSet<>();
  private final Set<ApplicationInfo<L>> applicationsToTell = new LinkedHashSet<>();
  private List<MasterCommand<L>> commands = new ArrayList<>();
  private boolean placementDue;
  private int applicationsRegistered;
  private long revision;

  /** Times are milliseconds since {@code startEpochMillis}, which goes into applications' ids. */
  public MasterState(Settings settings, long startEpochMillis) {
    this.rules = MasterRules.of(settings);
    this.startEpochMillis = startEpochMillis;
  }

  public List<MasterCommand<L>> receive(MasterMessage message, L sender, long now) {
    if (message instanceof WorkerHeartbeat heartbeat) {
      onWorkerHeartbeat(heartbeat, sender, now);
    } else if (message instanceof RegisterApplication registration) {
      applicationsToTell.add(register(registration, sender, now));
    } else if (message instanceof ApplicationHeartbeat heartbeat) {
      onApplicationHeartbeat(heartbeat, sender, now);
    } else if (message instanceof UnregisterApplication farewell) {
      ApplicationInfo<L> application = applications.get(farewell.applicationId());
      if (application != null && application.link.equals(sender)) {
        remove(application, "has ended");
      }
    }
    return settle(now);
  }

  public List<MasterCommand<L>> disconnected(L link, long now) {
    for (ApplicationInfo<L> application : new ArrayList<>(applications.values())) {
      if (application.link.equals(link)) {
        remove(application, "has disconnected");
      }
    }
    for (WorkerInfo<L> worker : new ArrayList<>(workers.values())) {
      if (worker.link().equals(link)) {
        lose(worker, "has disconnected");
      }
    }
    return settle(now);
  }

  public List<MasterCommand<L>> tick(long now) {
    for (WorkerInfo<L> worker : new ArrayList<>(workers.values())) {
      if (now - worker.lastHeard() > rules.workerTimeout()) {
        lose(worker, "was silent for " + rules.workerTimeout() / 1000 + " s");
      }
    }
    for (ApplicationInfo<L> application : new ArrayList<>(applications.values())) {
      if (now - application.lastHeard() > rules.applicationTimeout()) {
        remove(application, "was silent for " + rules.applicationTimeout() / 1000 + " s");
      } else {
        dropSlowLaunches(application, now);
      }
    }
    placementDue = true;
    return settle(now);
  }

  private void onWorkerHeartbeat(WorkerHeartbeat heartbeat, L sender, long now) {
    WorkerInfo<L> worker = workers.get(heartbeat.workerId());
    if (worker == null) {
      worker = new WorkerInfo<>(heartbeat, sender);
      workers.put(worker.id, worker);
      placementDue = true;
      commands.add(new Log<>(false, "Registered " + worker.id + " with " + worker.offered + "."));
    }
    if (!worker.heardFrom(heartbeat.connection(), sender, now)) {
      return;
    }
    workersToTell.add(worker);
    for (ExecutorExit exit : heartbeat.exits()) {
      ExecutorInfo<L> executor = worker.executor(exit.id());
      if (executor != null) {
        if (!executor.hasReachedDriver()) {
          executor.application.crashes.crashed(worker.id, exit.reason(), now);
        }
        lose(executor, exit.reason(), true);
      }
    }
  }

  private ApplicationInfo<L> register(RegisterApplication registration, L sender, long now) {
    for (ApplicationInfo<L> application : applications.values()) {
      if (application.link.equals(sender)) {
        return application;
      }
    }
    String number = Integer.toString(applicationsRegistered++);
    String padding = "0".repeat(Math.max(0, 4 - number.length()));
    String id = "app-" + Timestamps.compact(startEpochMillis + now) + "-" + padding + number;
    ApplicationInfo<L> application =
        new ApplicationInfo<>(id, sender, registration.description(), rules, now);
    applications.put(id, application);
    commands.add(new Log<>(false, "Registered " + id + ": " + application.description.name()));
    return application;
  }

  private void onApplicationHeartbeat(ApplicationHeartbeat heartbeat, L sender, long now) {
    ApplicationInfo<L> application = applications.get(heartbeat.applicationId());
    if (application == null || !application.link.equals(sender)) {
      String reason =
          "The Master has dropped this application, whose driver was silent for longer than "
              + MasterRules.APPLICATION_TIMEOUT
              + ".";
      commands.add(
          new TellApplication<>(sender, new ApplicationFailed(heartbeat.applicationId(), reason)));
      return;
    }
    placementDue |= !application.wantsExecutors();
    application.heardFrom(heartbeat.lossesSeen(), now);
    applicationsToTell.add(application);
    for (int number : heartbeat.connected()) {
      ExecutorInfo<L> executor = application.executor(number);
      if (executor != null) {
        executor.reachedDriver();
      }
    }
    for (int number : heartbeat.abandoned()) {
      ExecutorInfo<L> executor = application.executor(number);
      if (executor != null) {
        lose(executor, "Killed because the driver gave up on it", false);
      }
    }
  }

  private void dropSlowLaunches(ApplicationInfo<L> application, long now) {
    for (ExecutorInfo<L> executor : application.executors()) {
      if (!executor.hasReachedDriver() && now - executor.placedAt > rules.launchTimeout()) {
        String reason =
            "Killed because it had not reached the driver after "
                + rules.launchTimeout() / 1000
                + " s ("
                + MasterRules.LAUNCH_TIMEOUT
                + "). Can "
                + executor.worker.id
                + " reach spark.driver.host?";
        application.crashes.crashed(executor.worker.id, reason, now);
        lose(executor, reason, false);
      }
    }
  }

  private void lose(WorkerInfo<L> worker, String how) {
    workers.remove(worker.id);
    commands.add(new Log<>(true, "Lost " + worker.id + ", which " + how + "."));
    for (ExecutorInfo<L> executor : worker.executors()) {
      lose(executor, "Its Worker, " + worker.id + ", " + how, false);
    }
    for (ApplicationInfo<L> application : applications.values()) {
      application.crashes.forget(worker.id);
    }
    workersToTell.remove(worker);
  }

  private void lose(ExecutorInfo<L> executor, String reason, boolean exited) {
    executor.worker.release(executor);
    executor.application.lose(executor, reason, exited);
    workersToTell.add(executor.worker);
    applicationsToTell.add(executor.application);
    placementDue = true;
  }

  private void remove(ApplicationInfo<L> application, String how) {
    applications.remove(application.id);
    commands.add(new Log<>(false, "Removed " + application.id + ", which " + how + "."));
    for (ExecutorInfo<L> executor : application.executors()) {
      lose(executor, "Its application " + how, false);
    }
    applicationsToTell.remove(application);
  }

  /** Places what can be placed, and tells everyone whose lot has changed. */
  private List<MasterCommand<L>> settle(long now) {
    if (placementDue) {
      placementDue = false;
      for (ApplicationInfo<L> application : applications.values()) {
        if (application.wantsExecutors()) {
          place(application, now);
        }
      }
    }
    for (WorkerInfo<L> worker : workersToTell) {
      commands.add(new TellWorker<>(worker.link(), new Assignment(++revision, worker.specs())));
    }
    for (ApplicationInfo<L> application : applicationsToTell) {
      commands.add(new TellApplication<>(application.link, application.status()));
    }
    workersToTell.clear();
    applicationsToTell.clear();
    List<MasterCommand<L>> due = commands;
    commands = new ArrayList<>();
    return due;
  }

  private void place(ApplicationInfo<L> application, long now) {
    for (Placement<L> placement :
        Placement.choose(application, workers.values(), rules.spreadOut(), now)) {
      for (Resources resources : placement.executors()) {
        placement.worker.book(application.place(placement.worker, resources, now));
        workersToTell.add(placement.worker);
      }
    }
    if (!application.hasExecutors()) {
      waitOrFail(application, Shortage.of(application, workers.values(), now), now);
    }
  }

  private void waitOrFail(ApplicationInfo<L> application, Shortage shortage, long now) {
    long waited = application.suffer(shortage, now);
    if (isHopeless(shortage.kind(), waited)) {
      application.fail(shortage.explanation());
      applicationsToTell.add(application);
      commands.add(new Log<>(true, application.id + " has failed. " + shortage.explanation()));
    } else if (waited >= EXPLAIN_WAIT_AFTER_MILLIS) {
      application.explainWait(shortage.explanation());
    }
  }

  private boolean isHopeless(Shortage.Kind kind, long waited) {
    return kind == Shortage.Kind.LIMIT_TOO_LOW
        || (kind == Shortage.Kind.CRASHES && rules.maxExecutorRetries() >= 0)
        || (kind == Shortage.Kind.NO_WORKER_FITS && waited >= rules.workerWait());
  }
}
