package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.BlockServerId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts tasks on executors. A free slot gets a task. When none is free, executors get a short queue,
 * so that quick tasks do not each wait for a round trip, nor reducers for a slow link; the queues
 * are recalled as soon as a slot is idle or another set might deserve one.
 */
final class TaskLauncher {
  private final ExecutorChannel channel;
  private final ExecutorRoster roster;
  private final RootPool pool;
  private final CacheDirectory caches;
  private final Consumer<SchedulerEvent> events;

  private final Map<Long, Task> tasks = new HashMap<>();
  private final Set<ExecutorSlots> withFreeSlot = new LinkedHashSet<>();
  private final Set<ExecutorSlots> withQueue = new LinkedHashSet<>();
  private final Set<ExecutorSlots> mayTakeMore = new LinkedHashSet<>();
  private long nextTaskId;

  TaskLauncher(
      ExecutorChannel channel,
      ExecutorRoster roster,
      RootPool pool,
      CacheDirectory caches,
      Consumer<SchedulerEvent> events) {
    this.channel = channel;
    this.roster = roster;
    this.pool = pool;
    this.caches = caches;
    this.events = events;
  }

  @Nullable Task find(long taskId) {
    return tasks.get(taskId);
  }

  boolean anyTaskMayFetchCachedFrom(BlockServerId holder) {
    return tasks.values().stream().anyMatch(task -> task.mayFetchCachedFrom(holder));
  }

  void executorAdded(ExecutorSlots executor) {
    withFreeSlot.add(executor);
  }

  /** Forgets the executor, and returns the tasks that it had. */
  List<Task> executorLost(ExecutorSlots executor) {
    withFreeSlot.remove(executor);
    withQueue.remove(executor);
    mayTakeMore.remove(executor);
    List<Task> lost = executor.tasks();
    for (Task task : lost) {
      tasks.remove(task.id);
      task.set.ended(task);
    }
    return lost;
  }

  /**
   * The task has finished or come back. Its slot passes to the queue, as it has on the executor.
   */
  void release(Task task, long now) {
    ExecutorSlots executor = task.executor;
    executor.lastBusy = now;
    tasks.remove(task.id);
    task.set.ended(task);
    if (!executor.running.remove(task)) {
      executor.queued.remove(task);
    } else if (executor.queued.isEmpty()) {
      withFreeSlot.add(executor);
    } else {
      start(executor.queued.removeFirst(), now);
    }
    mayTakeMore.add(executor);
  }

  void launch(long now) {
    if (fillFreeSlots(now)) {
      recallQueues();
    } else if (!pool.isContended()) {
      for (ExecutorSlots executor : mayTakeMore) {
        topUpQueue(executor, now);
      }
    }
    mayTakeMore.clear();
  }

  void recallQueues() {
    for (ExecutorSlots executor : withQueue) {
      if (!executor.queued.isEmpty()) {
        executor.recallPending = true;
        channel.send(executor.id(), new Order.RecallQueue());
      }
    }
    withQueue.clear();
  }

  /** Deals tasks out to the executors in turn, and returns whether a usable slot is still free. */
  private boolean fillFreeSlots(long now) {
    List<ExecutorSlots> passedOver = new ArrayList<>();
    while (!withFreeSlot.isEmpty() && firstWithWork() != null) {
      ExecutorSlots executor = withFreeSlot.iterator().next();
      withFreeSlot.remove(executor);
      if (!roster.mayUse(executor, now) || !fillOneSlot(executor, now)) {
        passedOver.add(executor);
      } else if (executor.hasFreeSlot()) {
        withFreeSlot.add(executor);
      }
    }
    withFreeSlot.addAll(passedOver);
    for (ExecutorSlots executor : withFreeSlot) {
      if (roster.mayUse(executor, now)) {
        return true;
      }
    }
    return false;
  }

  private boolean fillOneSlot(ExecutorSlots executor, long now) {
    for (TaskSetManager set : pool.inOrder()) {
      Task task = set.takeForFreeSlot(nextTaskId, executor, now);
      if (task != null) {
        send(task);
        start(task, now);
        return true;
      }
    }
    return false;
  }

  private void topUpQueue(ExecutorSlots executor, long now) {
    TaskSetManager set = firstWithWork();
    if (set == null
        || executor.recallPending
        || executor.hasFreeSlot()
        || !roster.mayUse(executor, now)) {
      return;
    }
    int executors = roster.all().size();
    // The stage waits for its last tasks, so they gain most from a fetch ahead.
    int fairShare =
        (set.pending.freshCount() + (executor.slowLinks ? executors - 1 : 0)) / executors;
    int depth = Math.min(set.queueDepth(executor) * executor.slots, fairShare);
    // Waiting until half is gone makes the orders travel in batches.
    if (executor.queued.size() > depth / 2) {
      return;
    }
    while (executor.queued.size() < depth) {
      Task task = set.takeFresh(nextTaskId, executor, now);
      if (task == null) {
        return;
      }
      send(task);
      executor.queued.addLast(task);
      withQueue.add(executor);
    }
  }

  private @Nullable TaskSetManager firstWithWork() {
    for (TaskSetManager set : pool.inOrder()) {
      if (set.hasWork()) {
        return set;
      }
    }
    return null;
  }

  private void send(Task task) {
    String executorId = task.executor.id();
    Order.DefineTaskSet definition = task.set.definition;
    if (task.set.informed.add(executorId)) {
      channel.send(executorId, definition);
    }
    StageWork.TaskWork work = task.work();
    task.hints = caches.hintsFor(work.cached(), task.executor.server, roster);
    channel.send(
        executorId,
        new Order.LaunchTask(
            task.id,
            definition.key(),
            work.partition(),
            task.attemptNumber,
            work.route(),
            task.hints));
    tasks.put(task.id, task);
    nextTaskId++;
  }

  private void start(Task task, long now) {
    task.executor.running.add(task);
    task.set.started(task);
    events.accept(new SchedulerEvent.TaskStarted(task.start(localityOf(task), now)));
  }

  private Locality localityOf(Task task) {
    List<BlockServerId> holders = caches.bestHolders(task.work().cached());
    List<String> hosts = task.work().hosts();
    if (holders.isEmpty() ? hosts.isEmpty() : holders.contains(task.executor.server)) {
      return Locality.PROCESS_LOCAL;
    }
    return hosts.contains(task.executor.server.host()) ? Locality.NODE_LOCAL : Locality.ANY;
  }
}
