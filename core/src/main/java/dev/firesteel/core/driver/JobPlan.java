package dev.firesteel.core.driver;

import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.plan.lineage.CachedPartitionId;
import dev.firesteel.core.plan.lineage.CallSite;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.Route;
import dev.firesteel.core.plan.lineage.SerializedCode;
import dev.firesteel.core.plan.lineage.Shuffle;
import dev.firesteel.core.plan.lineage.StageInputs;
import dev.firesteel.core.plan.lineage.StagePlan;
import dev.firesteel.core.scheduler.DatasetOutline;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.StageSpec;
import dev.firesteel.core.scheduler.StageWork;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.SparkException;

/**
 * A job's stages, and their serialization. Holding it keeps the job's shuffles from being cleaned
 * up.
 */
final class JobPlan {
  /** Larger code and task data are fetched as blobs, which keeps the control connection clear. */
  private static final long INLINE_BYTES = 64 << 10;

  /** Of a stage's further datasets, only the persisted are shown. */
  private static final int OUTLINED_DATASETS = 100;

  private final Job<?, ?> job;
  private final SparkEnv env;
  private final Map<Integer, Shuffle> shuffles = new TreeMap<>();
  private final List<StageSpec> stages = new ArrayList<>();
  private final Set<Integer> persistedIds = new HashSet<>();
  private final Set<Dataset<?>> replicated = new HashSet<>();

  /** Finds the stages. That may list files, so a missing input is reported from here. */
  JobPlan(Job<?, ?> job, CallSite callSite, SparkEnv env, Cleaner cleaner) {
    this.job = job;
    this.env = env;
    for (int partition : job.partitions()) {
      if (partition < 0 || partition >= job.dataset().numPartitions()) {
        throw new IllegalArgumentException(
            "There is no partition "
                + partition
                + ": the RDD has "
                + job.dataset().numPartitions()
                + ".");
      }
    }
    Deque<Shuffle> unvisited = new ArrayDeque<>();
    StageSpec result =
        describe(StageSpec.RESULT, callSite, job.dataset(), job.partitions().length, unvisited);
    while (!unvisited.isEmpty()) {
      Shuffle shuffle = unvisited.remove();
      Dataset<?> source = shuffle.source();
      cleaner.watch(shuffle);
      stages.add(
          describe(shuffle.id(), source.callSite(), source, source.numPartitions(), unvisited));
    }
    // A shuffle is made after those that it reads, so its id is higher.
    stages.sort(Comparator.comparingInt(StageSpec::shuffleId));
    stages.add(result);
  }

  private StageSpec describe(
      int shuffleId, CallSite callSite, Dataset<?> last, int numTasks, Deque<Shuffle> unvisited) {
    StageInputs inputs = StageInputs.of(last);
    List<Integer> parents = new ArrayList<>();
    for (Shuffle parent : inputs.shuffles()) {
      parents.add(parent.id());
      if (shuffles.putIfAbsent(parent.id(), parent) == null) {
        unvisited.add(parent);
      }
    }
    persistedIds.addAll(inputs.persistedIds());
    for (Dataset<?> dataset : inputs.datasets()) {
      if (dataset.replication() > 1) {
        replicated.add(dataset);
      }
    }
    String name = callSite.toString();
    return env.driverServices().listenerBus().wantsDetails()
        ? new StageSpec(
            shuffleId,
            name,
            numTasks,
            parents,
            inputs.persistedIds(),
            callSite.callStack(),
            outline(inputs.datasets()))
        : new StageSpec(shuffleId, name, numTasks, parents, inputs.persistedIds());
  }

  private static List<DatasetOutline> outline(List<Dataset<?>> datasets) {
    List<DatasetOutline> outlines = new ArrayList<>();
    for (Dataset<?> dataset : datasets) {
      if (outlines.size() < OUTLINED_DATASETS || dataset.storageLevel().isValid()) {
        String callSite = dataset.callSite().toString();
        outlines.add(
            new DatasetOutline(
                dataset.id(),
                Objects.requireNonNullElse(
                    dataset.name(), StringUtils.substringBefore(callSite, " at ")),
                callSite,
                dataset.parents().stream().map(Dataset::id).toList(),
                dataset.numPartitions(),
                dataset.storageLevel()));
      }
    }
    return outlines;
  }

  List<StageSpec> stages() {
    return stages;
  }

  boolean restsOnShuffle(int shuffleId) {
    return shuffles.containsKey(shuffleId);
  }

  boolean restsOnPersisted(int datasetId) {
    return persistedIds.contains(datasetId);
  }

  Set<Dataset<?>> replicated() {
    return replicated;
  }

  /** Whether a fault or an eviction could make finished tasks stale, so that they run again. */
  boolean mayStartOver(StageWork resultWork) {
    // The one executor of a local context is never lost, so only an eviction changes a shuffle.
    if (!shuffles.isEmpty() && !(env.driverServices().isLocal() && persistedIds.isEmpty())) {
      return true;
    }
    Set<CachedPartitionId> read = new HashSet<>();
    for (StageWork.TaskWork task : resultWork.tasks()) {
      for (CachedPartitionId partition : task.cached()) {
        if (!read.add(partition)) {
          return true;
        }
      }
    }
    return false;
  }

  StageWork serializeResultStage() throws SparkException {
    return serialize(
        StagePlan.forResult(job.dataset()), job.dataset().numPartitions(), job.partitions());
  }

  StageWork serializeMapStage(int shuffleId) throws SparkException {
    Shuffle shuffle = Objects.requireNonNull(shuffles.get(shuffleId));
    return serialize(
        StagePlan.forShuffle(shuffle),
        shuffle.source().numPartitions(),
        Job.allPartitionsOf(shuffle.source()));
  }

  private StageWork serialize(StagePlan plan, int numPartitions, int[] partitions)
      throws SparkException {
    SerializedCode code = SerializedCode.of(plan.code(), env.closureSerializer());
    List<StageWork.TaskWork> tasks = new ArrayList<>(partitions.length);
    try {
      for (int partition : partitions) {
        Route route = plan.routeOf(partition);
        Parcel parcel =
            env.parcels()
                .pack(INLINE_BYTES, Long.MAX_VALUE, sink -> route.writeTo(sink, env.serializer()));
        List<CachedPartitionId> cached = route.cachedPartitions(plan.code());
        for (CachedPartitionId read : cached) {
          // Another thread may have persisted it since the job was planned.
          persistedIds.add(read.datasetId());
        }
        tasks.add(new StageWork.TaskWork(partition, parcel, cached, route.hosts()));
      }
      return new StageWork(
          env.parcels().pack(INLINE_BYTES, Long.MAX_VALUE, code::writeTo),
          numPartitions,
          env.driverServices().artifacts().all(),
          tasks);
    } catch (IOException | RuntimeException e) {
      for (StageWork.TaskWork task : tasks) {
        env.parcels().discard(task.route());
      }
      throw new SparkException(
          "Job aborted due to stage failure: Failed to serialize the data of a task: " + e, e);
    }
  }
}
