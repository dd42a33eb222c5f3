package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.core.lineage.CachedPartition;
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
  private static final int DATASETS = 2;
  private static final int HOSTS = 4;

  private final SplittableRandom random;
  private final List<StageSpec> shuffles = new ArrayList<>();
  private final BitSet erraticShuffles = new BitSet();
  private final BitSet erraticDatasets = new BitSet();

  Workload(SplittableRandom random) {
    this.random = random;
    for (int id = 0, count = random.nextInt(6); id < count; id++) {
      shuffles.add(randomStage(id));
      erraticShuffles.set(id, random.nextInt(3) == 0);
    }
    for (int id = 0; id < DATASETS; id++) {
      erraticDatasets.set(id, random.nextInt(3) == 0);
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
        random.nextInt(3) == 0 ? List.of(random.nextInt(DATASETS)) : List.of();
    int tasks = random.nextInt(8) == 0 ? 20 + random.nextInt(20) : 1 + random.nextInt(6);
    return new StageSpec(shuffleId, "stage of " + shuffleId, tasks, parents, persisted);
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

  StageSpec shuffle(int shuffleId) {
    return shuffles.get(shuffleId);
  }

  boolean isErraticShuffle(int shuffleId) {
    return shuffleId != StageSpec.RESULT && erraticShuffles.get(shuffleId);
  }

  boolean isErraticDataset(int datasetId) {
    return erraticDatasets.get(datasetId);
  }

  /** Each task's route is the id of the dataset that it reads, if any. */
  static StageWork workOf(StageSpec stage, Parcel code, Supplier<List<String>> hosts) {
    List<StageWork.TaskWork> tasks = new ArrayList<>();
    Parcel route =
        new Parcel.Inline(
            stage.persisted().isEmpty()
                ? new byte[0]
                : new byte[] {stage.persisted().get(0).byteValue()});
    for (int partition = 0; partition < stage.numTasks(); partition++) {
      List<CachedPartition> cached =
          stage.persisted().isEmpty()
              ? List.of()
              : List.of(new CachedPartition(stage.persisted().get(0), partition));
      tasks.add(new StageWork.TaskWork(partition, route, cached, hosts.get()));
    }
    return new StageWork(code, stage.numTasks(), List.of(), tasks);
  }
}
