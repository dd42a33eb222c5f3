package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.scheduler.AllocationRules;
import dev.firesteel.core.scheduler.DAGScheduler;
import dev.firesteel.core.scheduler.ExecutorAllocation;
import dev.firesteel.core.scheduler.ExecutorOffer;
import dev.firesteel.core.scheduler.ExecutorSupply;
import dev.firesteel.core.scheduler.TaskSchedulerImpl;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A cluster manager that starts executors late, and checks the requests and releases that it gets.
 */
final class FakeManager implements ExecutorSupply {
  private static final int MOST_COPIES = 2;

  /** The executors that the driver has not given up or released. */
  final List<FakeExecutor> registered = new ArrayList<>();

  private final World world;
  private final AllocationRules rules;
  private final DAGScheduler stages;
  private final ExecutorAllocation allocation;
  private int wanted;

  FakeManager(World world, Settings settings, TaskSchedulerImpl tasks, DAGScheduler stages) {
    this.world = world;
    this.rules = AllocationRules.of(settings);
    this.stages = stages;
    this.allocation = new ExecutorAllocation(rules, 1, tasks, stages, this);
    this.wanted = rules.enabled() ? rules.initial() : 1 + world.random.nextInt(4);
  }

  /**
   * Random settings of allocation, with timeouts that a short history reaches unless it is gentle.
   */
  static Settings withAllocation(Settings settings, World world) {
    SplittableRandom random = world.random;
    String timeUnit = world.gentle ? "d" : "ms";
    String prefix = "spark.dynamicAllocation.";
    int min = random.nextInt(2);
    return settings
        .with(prefix + "enabled", Boolean.toString(random.nextBoolean()))
        .with(prefix + "minExecutors", Integer.toString(min))
        .with(prefix + "initialExecutors", Integer.toString(min + random.nextInt(2)))
        .with(prefix + "maxExecutors", Integer.toString(min + 1 + random.nextInt(4)))
        .with(prefix + "schedulerBacklogTimeout", random.nextInt(300) + "ms")
        .with(prefix + "executorIdleTimeout", random.nextInt(500) + "ms")
        .with(prefix + "cachedExecutorIdleTimeout", (1 + random.nextInt(1_000)) + timeUnit)
        .with(prefix + "shuffleTracking.timeout", (1 + random.nextInt(1_000)) + timeUnit)
        .with(
            "spark.storage.decommission.enabled",
            Boolean.toString(world.gentle || random.nextInt(4) > 0))
        .with("spark.firesteel.decommission.peerWait", world.gentle ? "1d" : "30s");
  }

  void startAnExecutorIfWanted() {
    if (working() < wanted) {
      FakeExecutor executor =
          new FakeExecutor(
              world, Integer.toString(world.executors.size()), 1 + world.random.nextInt(3));
      world.executors.add(executor);
      registered.add(executor);
      boolean slowLinks = executor.server.executorId().hashCode() % 2 == 0;
      stages.executorAdded(
          ExecutorOffer.ofSlots(executor.server, executor.slots, slowLinks), world.now);
    }
  }

  void drain(FakeExecutor executor) {
    executor.draining = true;
    allocation.drain(executor.id(), "its Worker is stopping", world.now);
  }

  void update() {
    world.allocating = true;
    allocation.update(world.now);
    world.allocating = false;
  }

  /** Whether every executor that should go, once there are no jobs, has gone. */
  boolean hasShrunk() {
    int keepers = world.gentle ? MOST_COPIES : 0;
    return working() == registered.size()
        && (rules.enabled()
            ? wanted == rules.min() && working() >= wanted && working() <= Math.max(wanted, keepers)
            : working() == wanted);
  }

  @Override
  public void want(int total) {
    if (!rules.enabled() || total < rules.min() || total > rules.max()) {
      throw new AssertionError(total + " executors were asked for, against " + rules);
    }
    wanted = total;
  }

  @Override
  public void release(String executorId, String reason) {
    FakeExecutor executor = world.executor(executorId);
    if (!executor.draining && working() <= wanted) {
      throw new AssertionError("executor " + executorId + " was released, only to be replaced");
    }
    if (!registered.remove(executor) || executor.hasTasks()) {
      throw new AssertionError("executor " + executorId + " was released twice, or with tasks");
    }
    if (world.gentle) {
      requireNothingGoesWith(executor);
    }
    executor.released = true;
    executor.dead = true;
  }

  private void requireNothingGoesWith(FakeExecutor executor) {
    for (CachedBlockId block : executor.cachedBlocks()) {
      if (copiesOf(block) == 0 && !world.fallback.has(block)) {
        throw new AssertionError(
            "the last copy of " + block + " went with executor " + executor.id());
      }
    }
    for (long task : executor.outputs) {
      if (world.acceptedTasks.contains(task)
          && !world.fallback.hasOutputOf(task)
          && registered.stream().noneMatch(other -> other.outputs.contains(task))) {
        throw new AssertionError(
            "the output of task " + task + " went with executor " + executor.id());
      }
    }
  }

  /**
   * Once nothing moves: each cached partition is saved or has its replicas, as far as there are
   * executors.
   */
  void requireReplicas() {
    for (FakeExecutor executor : registered) {
      for (CachedBlockId block : executor.cachedBlocks()) {
        if (copiesOf(block) < Math.min(working(), world.workload.replicationOf(block.rddId()))
            && !world.fallback.has(block)) {
          throw new AssertionError(block + " has too few replicas");
        }
      }
    }
  }

  private long copiesOf(CachedBlockId block) {
    return registered.stream().filter(executor -> executor.cachedBlocks().contains(block)).count();
  }

  private long working() {
    return registered.stream().filter(executor -> !executor.draining).count();
  }
}
