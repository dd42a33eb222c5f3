package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.common.Settings;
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

  /** Random settings of dynamic allocation, with timeouts that a short history reaches. */
  static Settings withAllocation(Settings settings, SplittableRandom random) {
    String prefix = "spark.dynamicAllocation.";
    int min = random.nextInt(2);
    return settings
        .with(prefix + "enabled", Boolean.toString(random.nextBoolean()))
        .with(prefix + "minExecutors", Integer.toString(min))
        .with(prefix + "initialExecutors", Integer.toString(min + random.nextInt(2)))
        .with(prefix + "maxExecutors", Integer.toString(min + 1 + random.nextInt(4)))
        .with(prefix + "schedulerBacklogTimeout", random.nextInt(300) + "ms")
        .with(prefix + "executorIdleTimeout", random.nextInt(500) + "ms")
        .with(prefix + "cachedExecutorIdleTimeout", random.nextInt(1_000) + "ms")
        .with(prefix + "shuffleTracking.timeout", random.nextInt(1_000) + "ms");
  }

  void startAnExecutorIfWanted() {
    if (working() < wanted) {
      FakeExecutor executor =
          new FakeExecutor(
              world, Integer.toString(world.executors.size()), 1 + world.random.nextInt(3));
      world.executors.add(executor);
      registered.add(executor);
      stages.executorAdded(ExecutorOffer.ofSlots(executor.server, executor.slots), world.now);
    }
  }

  void drain(FakeExecutor executor) {
    executor.draining = true;
    allocation.drain(executor.id(), "its Worker is stopping");
  }

  void update() {
    world.allocating = true;
    allocation.update(world.now);
    world.allocating = false;
  }

  /** Whether every executor that should go, once there are no jobs, has gone. */
  boolean hasShrunk() {
    return working() == registered.size()
        && (!rules.enabled() || (wanted == rules.min() && working() == wanted));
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
    executor.released = true;
    executor.dead = true;
  }

  private long working() {
    return registered.stream().filter(executor -> !executor.draining).count();
  }
}
