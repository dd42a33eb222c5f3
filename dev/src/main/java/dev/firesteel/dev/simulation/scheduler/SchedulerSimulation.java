package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.DAGScheduler;
import dev.firesteel.core.scheduler.ExecutorReport;
import dev.firesteel.core.scheduler.MapOutputTracker;
import dev.firesteel.core.scheduler.TaskSchedulerImpl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One seeded history of a driver. For a while executors crash, freeze, wake, drain, and come and go
 * with the backlog, tasks and fetches fail, blocks are evicted, jobs are cancelled, and messages
 * are late, repeated, or lost with their connection. Then the faults stop, and every job has to end
 * and leave nothing behind, not even an idle executor or a fallback file. In a {@linkplain
 * World#gentle gentle} history, no work may be lost.
 */
public final class SchedulerSimulation {
  private static final int SETTLED_STEPS = 100;
  private static final int MAX_CALM_STEPS = 200_000;
  private static final int GENEROUS = 1_000;

  private final World world;
  private final SplittableRandom random;
  private final TaskSchedulerImpl tasks;
  private final DAGScheduler stages;
  private final List<FakeJob> jobs = new ArrayList<>();

  private final FakeManager manager;

  private int jobsToCome;

  private SchedulerSimulation(long seed) {
    world = new World(seed);
    random = world.random;
    Settings settings =
        Settings.of(
            Map.of(
                "spark.scheduler.mode",
                random.nextBoolean() ? "FIFO" : "FAIR",
                "spark.speculation",
                Boolean.toString(random.nextBoolean()),
                "spark.speculation.quantile",
                "0.3",
                "spark.excludeOnFailure.enabled",
                Boolean.toString(random.nextBoolean()),
                "spark.locality.wait",
                random.nextBoolean() ? "0" : "300ms",
                "spark.stage.maxConsecutiveAttempts",
                Integer.toString(GENEROUS)));
    tasks = new TaskSchedulerImpl(settings, GENEROUS, List.of(), world::observe);
    tasks.initialize(world);
    stages = new DAGScheduler(settings, tasks, new MapOutputTracker(), world, world::observe);
    manager = new FakeManager(world, FakeManager.withAllocation(settings, world), tasks, stages);
    if (random.nextBoolean()) {
      stages.fallBackTo(world.fallback);
    }
    jobsToCome = 1 + random.nextInt(4);
  }

  /** Throws an {@link AssertionError} that names the seed if a rule is broken. */
  public static void run(long seed) {
    try {
      new SchedulerSimulation(seed).play();
    } catch (RuntimeException | AssertionError broken) {
      throw new AssertionError(
          "The scheduler's simulation failed with seed " + seed + ": " + broken, broken);
    }
  }

  private void play() {

    for (int steps = random.nextInt(3_000);
        steps > 0 && (jobsToCome > 0 || !jobs.isEmpty());
        steps--) {
      withAnExecutor(this::injectFault);
      step();
    }
    world.calm = true;
    // An idle executor may still be on its way out, which shows only some steps later.
    for (int steps = 0, settled = 0; settled < SETTLED_STEPS; steps++) {
      if (steps == MAX_CALM_STEPS) {
        throw new AssertionError(jobs.size() + " jobs never ended, or executors never went");
      }
      step();
      settled = hasSettled() ? settled + 1 : 0;
    }
    if (world.hasBookedCores()
        || world.awaitingReplicas > 0
        || tasks.hasTaskSets()
        || !world.codeParcels.isEmpty()
        || manager.registered.stream().anyMatch(FakeExecutor::holdsStageCode)) {
      throw new AssertionError("the jobs left cores, task sets, waits for replicas or code behind");
    }
    if (world.gentle) {
      manager.requireReplicas();
    }
    world.workload.shuffleIds().forEach(stages::removeShuffle);
    IntStream.range(0, Workload.DATASETS).forEach(stages::removeCached);
    if (!world.fallback.isEmpty()) {
      throw new AssertionError("fallback files outlived their shuffles and datasets");
    }
  }

  private boolean hasSettled() {
    return jobsToCome == 0
        && jobs.isEmpty()
        && manager.hasShrunk()
        && manager.registered.stream()
            .allMatch(executor -> executor.isResponsive() && executor.isIdle());
  }

  private void step() {
    world.now += random.nextInt(20);
    if (jobsToCome > 0 && (jobs.isEmpty() || random.nextInt(50) == 0)) {
      jobs.add(new FakeJob(GENEROUS - jobsToCome--, world, stages));
    }
    if (random.nextInt(10) == 0) {
      manager.startAnExecutorIfWanted();
    }
    switch (random.nextInt(5)) {
      case 0 -> withAnExecutor(this::deliverReport);
      case 1 -> takeNotice();
      case 2 -> {
        tasks.schedule(world.now);
        manager.update();
      }
      default -> withAnExecutor(this::runExecutor);
    }
  }

  private void withAnExecutor(Consumer<FakeExecutor> action) {
    // Now and then one that has been given up gets a turn, as when a frozen process wakes.
    List<FakeExecutor> choices = random.nextInt(10) == 0 ? world.executors : manager.registered;
    if (!choices.isEmpty()) {
      action.accept(pick(choices));
    }
  }

  private void runExecutor(FakeExecutor executor) {
    if (executor.isResponsive()) {
      for (int orders = random.nextInt(4); orders > 0; orders--) {
        executor.receiveOrder();
      }
      executor.work();
    } else if (world.gentle) {
      executor.frozen &= random.nextBoolean();
    } else if (random.nextInt(8) == 0) {
      giveUp(executor);
    }
  }

  private void deliverReport(FakeExecutor executor) {
    ExecutorReport report = executor.outbox.poll();
    if (report != null) {
      stages.reported(executor.id(), report, world.now);
      if (world.strikes(30)) {
        stages.reported(executor.id(), report, world.now);
      }
    }
  }

  private void takeNotice() {
    if (!jobs.isEmpty()) {
      FakeJob job = pick(jobs);
      job.takeNotice();
      if (job.ended) {
        jobs.remove(job);
      }
    }
  }

  private void injectFault(FakeExecutor executor) {
    if (world.harms(250)) {
      executor.dead = true;
      while (!executor.outbox.isEmpty() && random.nextBoolean()) {
        executor.outbox.removeLast();
      }
      stages.executorSuspended(executor.id());
    } else if (world.strikes(world.gentle ? 100 : 300)) {
      manager.drain(executor);
    } else if (world.strikes(400)) {
      executor.frozen = true;
    } else if (world.strikes(30)) {
      pick(world.executors).frozen = false;
    } else if (world.harms(100)) {
      executor.evict();
    } else if (world.strikes(1_500) && !jobs.isEmpty()) {
      FakeJob job = pick(jobs);
      job.cancelled = true;
      stages.cancelJobs(spec -> spec.id() == job.id, "by the simulation", world.now);
    }
  }

  /** The driver may hear of one loss many times. */
  private void giveUp(FakeExecutor executor) {
    stages.executorLost(executor.id(), "it stopped answering", random.nextBoolean(), world.now);
    manager.registered.remove(executor);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
