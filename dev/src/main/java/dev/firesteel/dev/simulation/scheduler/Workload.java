package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.core.plan.lineage.CachedPartitionId;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.StageSpec;
import dev.firesteel.core.scheduler.StageWork;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * A random lineage of shuffles and persisted datasets, some of them not deterministic, which jobs
 * share.
 */
final class Workload {
  static final int DATASETS = 2;
  private static final int HOSTS = 4;

  private final SplittableRandom random;
  private final List<StageSpec> shuffles = new ArrayList<>();
  private final BitSet erraticShuffles = new BitSet();
  private final BitSet erraticDatasets = new BitSet();
  private final BitSet unreadableDatasets = new BitSet();
  private final BitSet replicatedDatasets = new BitSet();

  /** Whether dataset 1 is made from dataset 0. */
  private final boolean chained;

  /** With fewer partitions than a stage has tasks, its tasks share them. */
  private final int cachedPartitions;

  Workload(SplittableRandom random, boolean deterministic) {
    this.random = random;
    chained = random.nextBoolean();
    cachedPartitions = random.nextBoolean() ? 2 : Integer.MAX_VALUE;
    for (int id = 0, count = random.nextInt(6); id < count; id++) {
      shuffles.add(randomStage(id));
      erraticShuffles.set(id, !deterministic && random.nextInt(3) == 0);
    }
    for (int id = 0; id < DATASETS; id++) {
      erraticDatasets.set(id, !deterministic && random.nextInt(3) == 0);
      unreadableDatasets.set(id, !deterministic && random.nextInt(3) == 0);
      replicatedDatasets.set(id, random.nextInt(3) == 0);
    }
  }

  private StageSpec randomStage(int shuffleId) {
    List<Integer> parents = new ArrayList<>();
    for (StageSpec earlier : shuffles) {
      if (random.nextInt(shuffles.size() + 1) < 2) {
        parents.add(earlier.shuffleId());
      }
    }
    List<Integer> persisted =
        random.nextInt(3) == 0 ? withItsSource(random.nextInt(DATASETS)) : List.of();
    int tasks = random.nextInt(8) == 0 ? 20 + random.nextInt(20) : 1 + random.nextInt(6);
    return new StageSpec(shuffleId, "stage of " + shuffleId, tasks, parents, persisted);
  }

  private List<Integer> withItsSource(int datasetId) {
    return chained && datasetId == 1 ? List.of(1, 0) : List.of(datasetId);
  }

  /** A new result stage, after all that it rests on. */
  List<StageSpec> randomJob() {
    Deque<StageSpec> stages = new ArrayDeque<>();
    stages.add(randomStage(StageSpec.RESULT));
    Set<Integer> needed = new HashSet<>(stages.getFirst().parents());
    for (int id = shuffles.size() - 1; id >= 0; id--) {
      if (needed.contains(id)) {
        stages.addFirst(shuffles.get(id));
        needed.addAll(shuffles.get(id).parents());
      }
    }
    return List.copyOf(stages);
  }

  static String randomHost(SplittableRandom random) {
    return "host-" + random.nextInt(HOSTS);
  }

  List<Integer> shuffleIds() {
    return shuffles.stream().map(StageSpec::shuffleId).toList();
  }

  StageSpec shuffle(int shuffleId) {
    return shuffles.get(shuffleId);
  }

  boolean isErratic() {
    return !erraticShuffles.isEmpty() || !erraticDatasets.isEmpty();
  }

  boolean isErraticShuffle(int shuffleId) {
    return shuffleId != StageSpec.RESULT && erraticShuffles.get(shuffleId);
  }

  boolean isErraticDataset(int datasetId) {
    return erraticDatasets.get(datasetId);
  }

  /** Its records are the same each time, but their fingerprint cannot tell. */
  boolean isUnreadable(int datasetId) {
    return unreadableDatasets.get(datasetId);
  }

  int replicationOf(int datasetId) {
    return replicatedDatasets.get(datasetId) ? 2 : 1;
  }

  int cachedPartitions() {
    return cachedPartitions;
  }

  /**
   * Each task's route is the id of the dataset that it reads, if any, and then that of its source.
   */
  static StageWork workOf(
      StageSpec stage, Parcel code, int cachedPartitions, Supplier<List<String>> hosts) {
    List<StageWork.TaskWork> tasks = new ArrayList<>();
    byte[] datasetIds = new byte[stage.persisted().size()];
    for (int i = 0; i < stage.persisted().size(); i++) {
      datasetIds[i] = stage.persisted().get(i).byteValue();
    }
    Parcel route = new Parcel.Inline(datasetIds);
    for (int partition = 0; partition < stage.numTasks(); partition++) {
      List<CachedPartitionId> cached = new ArrayList<>();
      for (int datasetId : stage.persisted()) {
        cached.add(new CachedPartitionId(datasetId, partition % cachedPartitions));
      }
      tasks.add(new StageWork.TaskWork(partition, route, List.copyOf(cached), hosts.get()));
    }
    return new StageWork(code, stage.numTasks(), List.of(), tasks);
  }
}
