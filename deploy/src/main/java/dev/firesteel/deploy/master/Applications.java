package dev.firesteel.deploy.master;

import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.master.MasterCommand.Log;
import dev.firesteel.deploy.master.MasterCommand.TellApplication;
import dev.firesteel.deploy.master.Stored.ApplicationEntry;
import dev.firesteel.deploy.master.Stored.ExecutorEntry;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationFailed;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.MasterMessage.ApplicationHeartbeat;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationPhase;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import dev.firesteel.deploy.protocol.MasterSnapshot.ExecutorState;
import dev.firesteel.deploy.protocol.ProcessExit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The Master's state of applications and their executors.
 *
 * <ul>
 *   <li>An application registers, says in each heartbeat how many executors it wants, and ends when
 *       it says so, disconnects, stays silent, is killed or can get no executor. Applications are
 *       served in the order they registered.
 *   <li>An executor is lost when it exits, is abandoned by its driver, fails to reach it in time,
 *       or its Worker is lost. Its resources are free at once, since a Worker launches nothing
 *       before the processes in the way have ended.
 * </ul>
 */
final class Applications<L> {
  static final ApplicationOutcome KILLED_BY_OPERATOR =
      ApplicationOutcome.killed("An operator has killed this application.");

  private static final long EXPLAIN_WAIT_AFTER_MILLIS = 5_000;
  private static final int LONGEST_NAME = 1_000;

  private final ClusterState<L> cluster;
  private final MasterRules rules;
  private final Map<String, ApplicationInfo<L>> active = new LinkedHashMap<>();
  private final EndedApplications completed;

  Applications(ClusterState<L> cluster) {
    this.cluster = cluster;
    this.rules = cluster.rules;
    this.completed = new EndedApplications(rules.retainedApplications());
  }

  void restore(ApplicationEntry entry) {
    ApplicationInfo<L> application = new ApplicationInfo<>(entry, null, rules, 0);
    active.put(application.id, application);
    for (ExecutorEntry executor : entry.executors()) {
      WorkerInfo<L> worker = cluster.workers.get(executor.workerId());
      if (worker != null) {
        application.add(executor.number(), worker, executor.resources(), 0);
      } else {
        cluster.changed(application);
      }
    }
  }

  void register(ApplicationDescription wish, L sender, long now) {
    for (ApplicationInfo<L> application : active.values()) {
      if (sender.equals(application.link())) {
        cluster.tell(application);
        return;
      }
    }
    ApplicationEntry entry =
        new ApplicationEntry(
            cluster.newApplicationId(now),
            StringUtils.abbreviate(wish.name(), LONGEST_NAME),
            StringUtils.abbreviate(wish.user(), LONGEST_NAME),
            cluster.startEpochMillis + now,
            wish.smallestExecutor(),
            wish.takesFreeCores(),
            wish.maxCores().orElse(null),
            0,
            List.of());
    ApplicationInfo<L> application = new ApplicationInfo<>(entry, sender, rules, now);
    active.put(application.id, application);
    cluster.changed(application);
    cluster.tell(application);
    cluster.inform("Registered " + application.id + ": " + application.name);
  }

  void heardFrom(ApplicationHeartbeat heartbeat, L sender, long now) {
    ApplicationInfo<L> application = active.get(heartbeat.applicationId());
    if (application == null) {

      dismiss(
          heartbeat.applicationId(),
          sender,
          completed
              .find(heartbeat.applicationId())
              .flatMap(ApplicationSummary::outcome)
              .map(ApplicationOutcome::reason)
              .orElse("The Master no longer knows this application."));
      return;
    }
    Optional<Integer> wantedBefore = application.wanted();
    if (!application.heardFrom(heartbeat, sender, cluster.term, now)) {
      return;
    }
    if (!wantedBefore.equals(application.wanted())) {
      cluster.placeSoon();
    }
    cluster.tell(application);
    for (int number : heartbeat.connected()) {
      ExecutorInfo<L> executor = find(application, number);
      if (executor != null) {
        executor.reachedDriver();
      }
    }
    for (int number : heartbeat.abandoned()) {
      ExecutorInfo<L> executor = find(application, number);
      if (executor != null) {
        lose(executor, ExecutorState.ENDED, "Ended at its driver's request", false);
      }
    }
  }

  void unregister(String id, ApplicationOutcome outcome, L sender, long now) {
    ApplicationInfo<L> application = active.get(id);
    if (application != null && (application.link() == null || sender.equals(application.link()))) {
      remove(application, ApplicationPhase.FINISHED, outcome, now);
    }
  }

  void disconnected(L link, long now) {
    for (ApplicationInfo<L> application : new ArrayList<>(active.values())) {
      if (link.equals(application.link())) {
        remove(
            application,
            ApplicationPhase.FINISHED,
            ApplicationOutcome.unknown("The driver's connection to the Master ended."),
            now);
      }
    }
  }

  Outcome kill(String id, long now) {
    ApplicationInfo<L> application = active.get(id);
    if (application == null) {
      return new Outcome(
          true,
          false,
          "Application " + id + " has already finished or does not exist",
          Optional.empty());
    }
    end(application, ApplicationPhase.KILLED, KILLED_BY_OPERATOR, now);
    return new Outcome(true, true, "Killed " + id, Optional.empty());
  }

  void correct(String id, UnaryOperator<ApplicationOutcome> correction) {
    ApplicationInfo<L> application = active.get(id);
    if (application != null) {
      application.correctLater(correction);
    } else {
      completed.correct(id, correction);
    }
  }

  void exited(ExecutorInfo<L> executor, ProcessExit exit, long now) {
    String reason = exit.reason();
    if (!executor.hasReachedDriver()) {
      executor.application.crashes.crashed(executor.worker.id, reason, now);
    }
    boolean clean = exit.code().equals(Optional.of(0));
    lose(executor, clean ? ExecutorState.ENDED : ExecutorState.FAILED, reason, true);
  }

  void workerLost(WorkerInfo<L> worker, String reason) {
    for (ExecutorInfo<L> executor : worker.executors()) {
      lose(executor, ExecutorState.LOST, reason, false);
    }
    for (ApplicationInfo<L> application : active.values()) {
      application.crashes.forget(worker.id);
    }
  }

  void tick(long now) {
    for (ApplicationInfo<L> application : new ArrayList<>(active.values())) {
      long silence = now - application.lastHeard();
      if (application.link() == null) {
        if (silence > rules.recoveryTimeout()) {
          end(
              application,
              ApplicationPhase.FINISHED,
              ApplicationOutcome.unknown(
                  "The driver did not reach the new Master within spark.deploy.recoveryTimeout. It may have ended while no Master led."),
              now);
        }
      } else if (silence > rules.applicationTimeout()) {
        end(
            application,
            ApplicationPhase.FAILED,
            ApplicationOutcome.failed(
                "The driver was silent for longer than " + MasterRules.APPLICATION_TIMEOUT + "."),
            now);
      } else {
        dropSlowLaunches(application, now);
      }
    }
  }

  void place(long now) {
    for (ApplicationInfo<L> application : new ArrayList<>(active.values())) {
      if (application.executorsLacking() > 0) {
        place(application, now);
      } else {
        application.stopWaiting();
      }
    }
  }

  void clearCompleted() {
    completed.clear();
  }

  boolean haveAllReported() {
    for (ApplicationInfo<L> application : active.values()) {
      if (application.link() == null) {
        return false;
      }
    }
    return true;
  }

  List<ApplicationSummary> activeSummaries() {
    return active.values().stream().map(ApplicationInfo::summary).toList();
  }

  List<ApplicationSummary> completedSummaries() {
    return completed.all();
  }

  /** An earlier leader may have lost an executor, and died before the driver heard. */
  private @Nullable ExecutorInfo<L> find(ApplicationInfo<L> application, int number) {
    ExecutorInfo<L> executor = application.executor(number);
    if (executor == null) {
      application.reportLoss(number, "It was lost under an earlier Master", false);
    }
    return executor;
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
        lose(executor, ExecutorState.FAILED, reason, false);
      }
    }
  }

  private void lose(ExecutorInfo<L> executor, ExecutorState state, String reason, boolean exited) {
    executor.application.lose(executor, state, reason, exited);
    cluster.changed(executor.application);
    cluster.tell(executor.application);
    cluster.tell(executor.worker);
  }

  /** Ends an application against its will. */
  private void end(
      ApplicationInfo<L> application,
      ApplicationPhase phase,
      ApplicationOutcome outcome,
      long now) {
    remove(application, phase, outcome, now);
    L link = application.link();
    if (link != null) {
      dismiss(application.id, link, outcome.reason());
    }
  }

  private void dismiss(String id, L link, String reason) {
    cluster.issue(new TellApplication<>(link, new ApplicationFailed(id, cluster.term, reason)));
  }

  private void remove(
      ApplicationInfo<L> application,
      ApplicationPhase phase,
      ApplicationOutcome reported,
      long now) {
    ApplicationOutcome outcome = application.corrected(reported);
    int cores = application.cores();
    for (ExecutorInfo<L> executor : application.executors()) {
      lose(executor, ExecutorState.ENDED, "Its application has ended", false);
    }
    active.remove(application.id);
    cluster.erase(application);
    cluster.issue(
        new Log<>(
            phase == ApplicationPhase.FAILED,
            (application.id + " is " + phase + ". " + outcome.reason()).strip()));
    completed.add(
        application.summary(
            phase, Optional.of(cluster.startEpochMillis + now), cores, Optional.of(outcome)));
  }

  private void place(ApplicationInfo<L> application, long now) {
    for (Placement<L> placement :
        Placement.choose(application, cluster.workers.values(), rules.spreadOut(), now)) {
      for (Demand demand : placement.executors()) {
        application.place(placement.worker, demand, now);
        cluster.changed(application);
        cluster.tell(placement.worker);
      }
    }
    if (!application.hasExecutors()) {
      waitOrFail(application, Shortage.of(application, cluster.workers.values(), now), now);
    }
  }

  private void waitOrFail(ApplicationInfo<L> application, Shortage shortage, long now) {
    long waited = application.suffer(shortage, now);
    boolean hopeless =
        switch (shortage.kind()) {
          case LIMIT_TOO_LOW -> true;
          case CRASHES -> rules.maxExecutorRetries() >= 0;
          // If a Worker has fitted before, it is probably being restarted or cut off.
          case NO_WORKER_FITS -> waited >= rules.workerWait() && !application.hasHadExecutors();
          case BUSY -> false;
        };
    if (hopeless) {
      end(
          application,
          ApplicationPhase.FAILED,
          ApplicationOutcome.failed(shortage.explanation()),
          now);
    } else if (waited >= EXPLAIN_WAIT_AFTER_MILLIS) {
      application.explainWait(shortage.explanation());
    }
  }
}
