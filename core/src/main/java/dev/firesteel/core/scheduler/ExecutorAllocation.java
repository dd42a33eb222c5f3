package dev.firesteel.core.scheduler;

import java.util.ArrayList;
import java.util.List;

/**
 * Decides how many executors an application wants, and which it gives back.
 *
 * <ul>
 *   <li>While tasks wait, the target grows by 1, 2, 4... up to what they need, and it falls with
 *       that need.
 *   <li>An executor beyond the target goes once it has been idle for long enough, and a draining
 *       one goes with or without dynamic allocation. {@link Departures} says when.
 *   <li>One is wanted while a draining executor has data that only another can take.
 * </ul>
 */
public final class ExecutorAllocation {
  private static final long LOOK_INTERVAL_MILLIS = 50;
  private static final long NEVER = Long.MAX_VALUE;

  private final AllocationRules rules;
  private final TaskSchedulerImpl taskScheduler;

  private final ExecutorSupply supply;
  private final Departures departures;
  private int slotsPerExecutor;
  private int target;
  private long step = 1;
  private long growAt = NEVER;
  private long nextLook = Long.MIN_VALUE;

  /** The initial executors are kept until the first task, or until one has idled too long. */
  private boolean starting = true;

  /** {@code expectedSlots} stands for each executor's until one has registered. */
  public ExecutorAllocation(
      AllocationRules rules,
      int expectedSlots,
      TaskSchedulerImpl taskScheduler,
      DAGScheduler dagScheduler,
      ExecutorSupply supply) {
    this.rules = rules;
    this.slotsPerExecutor = Math.max(1, expectedSlots);
    this.taskScheduler = taskScheduler;
    this.departures = new Departures(rules, taskScheduler, dagScheduler, supply);
    this.supply = supply;
    this.target = rules.initial();
  }

  /** The executor finishes the tasks that it has begun, and gets no more. */
  public void drain(String executorId, String reason, long now) {
    ExecutorSlots executor = taskScheduler.executor(executorId);
    if (executor != null) {
      departures.drain(executor, reason, now);
    }
  }

  /** To be called after each {@link TaskSchedulerImpl#schedule}. */
  public void update(long now) {
    if (now < nextLook || (!departures.isAnyDraining() && !rules.enabled())) {
      return;
    }
    nextLook = now + LOOK_INTERVAL_MILLIS;
    if (rules.enabled()) {
      List<ExecutorSlots> working = new ArrayList<>(taskScheduler.executors());
      working.removeIf(executor -> executor.suspended);
      List<ExecutorSlots> expired = departures.expiredAmong(working, now);
      starting &= expired.isEmpty() && !taskScheduler.hasTaskSets();
      if (!starting) {
        adjustTarget(working, now);
      }
      departures.releaseIdle(working, expired, working.size() - target, now);
    }
    departures.releaseDrained(now);
  }

  private void adjustTarget(List<ExecutorSlots> working, long now) {
    long backlog = 0;
    long running = 0;
    for (TaskSetManager set : taskScheduler.taskSets()) {
      backlog += set.backlog();
      running += set.runningTasks();
    }
    int needed = executorsFor(backlog + running, working);
    // A copy or a retry may be waiting for an executor other than those that there are.
    if (backlog > 0 && working.size() == 1 && working.get(0).hasFreeSlot()) {
      needed = Math.max(needed, Math.min(2, rules.max()));
    }
    if (departures.needsPeer()) {
      needed = Math.max(needed, 1);
      setTarget(Math.max(target, 1));
    }
    if (backlog == 0) {
      growAt = NEVER;
      step = 1;
    } else if (growAt == NEVER) {
      growAt = now + rules.backlogMillis();
    }
    if (needed < target) {
      step = 1;
      setTarget(needed);
    } else if (backlog > 0 && (now >= growAt || (target == 0 && working.isEmpty()))) {
      long asked = Math.max(target, working.size()) + step;
      step = asked <= needed ? 2 * step : 1;
      growAt = now + rules.sustainedBacklogMillis();
      setTarget((int) Math.min(asked, needed));
    }
  }

  private int executorsFor(long unfinishedTasks, List<ExecutorSlots> working) {
    if (!working.isEmpty()) {
      long slots = 0;
      for (ExecutorSlots executor : working) {
        slots += executor.slots;
      }
      slotsPerExecutor = (int) (slots / working.size());
    }
    double needed = Math.ceil(unfinishedTasks * rules.ratio() / slotsPerExecutor);
    return (int) Math.max(rules.min(), Math.min(rules.max(), needed));
  }

  private void setTarget(int wanted) {
    if (wanted != target) {
      target = wanted;
      supply.want(wanted);
    }
  }
}
