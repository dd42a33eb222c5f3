package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.core.scheduler.DAGScheduler;
import dev.firesteel.core.scheduler.JobNotice;
import dev.firesteel.core.scheduler.JobProperties;
import dev.firesteel.core.scheduler.JobSpec;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.StageSpec;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A job's thread. It checks that each partition commits once, and that no result mixes attempts.
 */
final class FakeJob {
  final int id;
  final Deque<JobNotice> notices = new ArrayDeque<>();
  boolean cancelled;
  boolean ended;

  private final World world;
  private final DAGScheduler scheduler;
  private final boolean hasOutsideEffects;
  private final List<StageSpec> stages;
  private final int partitions;
  private final Set<Integer> committed = new HashSet<>();
  private final Map<String, Long> sources = new HashMap<>();

  FakeJob(int id, World world, DAGScheduler scheduler) {
    this.id = id;
    this.world = world;
    this.scheduler = scheduler;
    this.hasOutsideEffects = world.random.nextInt(4) == 0;
    this.stages = world.workload.randomJob();
    StageSpec last = stages.get(stages.size() - 1);
    this.partitions = last.numTasks();
    Map<String, String> properties = Map.of(JobProperties.POOL, "pool " + world.random.nextInt(2));
    scheduler.submitJob(
        new JobSpec(id, stages, world.prepare(last), properties, hasOutsideEffects, notices::add),
        world.now);
  }

  void takeNotice() {
    JobNotice notice = notices.poll();
    if (notice instanceof JobNotice.PrepareStage prepare
        && prepare.mayDoWithout()
        && !world.workload.isErratic()
        && world.strikes(2)) {
      scheduler.stageDeclined(id, prepare.shuffleId(), world.now);
    } else if (notice instanceof JobNotice.PrepareStage prepare) {
      scheduler.stagePrepared(
          id,
          prepare.shuffleId(),
          world.prepare(world.workload.shuffle(prepare.shuffleId())),
          world.now);
    } else if (notice instanceof JobNotice.Result result) {
      take(result);
    } else if (notice instanceof JobNotice.ResultsDiscarded) {
      require(
          !hasOutsideEffects || committed.isEmpty(),
          "results with outside effects were thrown away");
      committed.clear();
      sources.clear();
    } else if (notice instanceof JobNotice.Failed failed) {
      boolean refused =
          hasOutsideEffects
              && world.workload.isErratic()
              && failed.message().contains("effects outside the job");
      require(cancelled || refused, "it failed needlessly: " + failed.message());
      ended = true;
    }
  }

  private void take(JobNotice.Result result) {
    FakeExecutor holder = world.executor(((Parcel.Stored) result.records()).holder().executorId());
    if (!holder.isResponsive()) {
      require(
          !holder.released || cancelled || hasOutsideEffects,
          "a result went with a released executor");
      scheduler.resultLost(id, result.index(), result.taskId(), "its holder is gone", world.now);
      return;
    }
    require(committed.add(result.index()), "partition " + result.index() + " committed twice");
    Content content = world.contentOf(result.taskId());
    require(
        !content.sources().containsKey(World.MIXED),
        "a result mixes two versions of a cached partition");
    Content.requireSameVersions(sources, content.sources(), "job " + id);
    for (String source : content.sources().keySet()) {
      require(
          !source.startsWith("cached") || world.withUpdates.contains(source),
          "the updates of " + source + " were lost");
    }
    if (committed.size() == partitions) {
      ended = true;
      requireUpdatesOfEveryMap();
      scheduler.jobFinished(id, world.now);
      for (int datasetId : stages.get(stages.size() - 1).persisted()) {
        world.awaitingReplicas++;
        scheduler.replicate(
            datasetId, world.workload.replicationOf(datasetId), () -> world.awaitingReplicas--);
      }
    }
  }

  private void requireUpdatesOfEveryMap() {
    for (StageSpec stage : stages.subList(0, stages.size() - 1)) {
      for (int map = 0; map < stage.numTasks(); map++) {
        String task = "map " + stage.shuffleId() + "/" + map;
        require(world.withUpdates.contains(task), "the updates of " + task + " were lost");
      }
    }
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new AssertionError("job " + id + ": " + otherwise);
    }
  }
}
