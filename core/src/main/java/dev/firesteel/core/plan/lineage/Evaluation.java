package dev.firesteel.core.plan.lineage;

import dev.firesteel.core.data.storage.CachedBlockId;
import dev.firesteel.core.data.task.TaskScope;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/** Follows one task's {@link Route} through its copy of the {@link StageCode}, on an executor. */
public final class Evaluation {
  private final StageCode code;
  private final Route route;
  private final StoredRecords stored;
  private final TaskServices services;
  private final TaskScope task;
  private final int[] revisions;
  private @Nullable ReusedRecords reused;
  private @Nullable Map<Long, Integer> addressedVisits;

  public Evaluation(
      StageCode code, Route route, StoredRecords stored, TaskServices services, TaskScope task) {
    this(code, route, stored, services, task, new int[route.size()]);
    Arrays.fill(revisions, -1);
  }

  private Evaluation(
      StageCode code,
      Route route,
      StoredRecords stored,
      TaskServices services,
      TaskScope task,
      int[] revisions) {
    this.code = code;
    this.route = route;
    this.stored = stored;
    this.services = services;
    this.task = task;
    this.revisions = revisions;
  }

  /** The task's output. */
  public <T> Iterator<T> records() {
    return recordsOf(0);
  }

  @SuppressWarnings("unchecked") // The datasets that the route came from were typed.
  private <T> Iterator<T> recordsOf(int index) {
    Route.Visit visit = route.visit(index);
    Step step = code.step(visit.step());
    if (step instanceof Step.ReadShuffle shuffle) {
      return (Iterator<T>)
          stored.readShuffle(shuffle.shuffleId(), visit.partition(), shuffle.hashPartitions());
    }
    if (step instanceof Step.Copy) {
      return recordsOf(visit.inputs()[0]);
    }
    if (step instanceof Step.Cache cache) {
      CachedBlockId block =
          new CachedBlockId(cache.datasetId(), visit.partition(), revisionOf(index));
      return new KillableIterator<>(
          stored.<T>readCache(
              block,
              cache.level(),
              (itsCode, itsInputs) ->
                  new Evaluation(itsCode, route, itsInputs, services, task, revisions)
                      .recordsOf(visit.inputs()[0])),
          task);
    }
    if (step instanceof Step.Gone gone) {
      // Another attempt may reach a copy that this one could not.
      throw ExceptionUtils.asRuntimeException(
          new SparkException(
              "Checkpoint block rdd_"
                  + gone.datasetId()
                  + "_"
                  + visit.partition()
                  + " not found! localCheckpoint() has cut the lineage, and the RDD "
                  + "was unpersisted or every executor with a copy was lost. Use checkpoint(), whose files outlive executors."));
    }
    try {
      return (Iterator<T>)
          Objects.requireNonNull(
              ((Step.Apply) step).operator().compute(new Visiting(index)),
              "A function over a partition returned null: return an empty iterator for no records");
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /**
   * The latest revision among the shuffles beneath a visit. It is part of a cached block's id, so
   * that a block made from a shuffle's earlier content is never mixed with later ones.
   */
  private int revisionOf(int index) {
    if (revisions[index] < 0) {
      Route.Visit visit = route.visit(index);
      Step step = code.step(visit.step());
      int latest = step instanceof Step.Copy copy ? copy.revision() : 0;
      if (step instanceof Step.ReadShuffle shuffle) {
        latest = stored.revisionOf(shuffle.shuffleId());
      } else if (step instanceof Step.Gone) {
        latest = (Integer) visit.data().get(0);
      }
      for (int input : visit.inputs()) {
        latest = Math.max(latest, revisionOf(input));
      }
      revisions[index] = latest;
    }
    return revisions[index];
  }

  private synchronized Map<Long, Integer> addressedVisits() {
    if (addressedVisits == null) {
      addressedVisits = new HashMap<>();
      for (int index = 0; index < route.size(); index++) {
        Route.Visit visit = route.visit(index);
        if (code.step(visit.step()) instanceof Step.Apply step
            && step.operator() instanceof AddressedOperator<?>) {
          int[] addresses = (int[]) visit.data().get(0);
          for (int input = 0; input < visit.inputs().length; input++) {
            addressedVisits.put(
                address(addresses[2 * input], addresses[2 * input + 1]), visit.inputs()[input]);
          }
        }
      }
    }
    return addressedVisits;
  }

  private static long address(int datasetId, int partition) {
    return (long) datasetId * Integer.MAX_VALUE + partition;
  }

  private final class Visiting implements Computation {
    private final int index;
    private final Route.Visit visit;

    Visiting(int index) {
      this.index = index;
      this.visit = route.visit(index);
    }

    @Override
    public int revision() {
      return revisionOf(index);
    }

    @Override
    public int partition() {
      return visit.partition();
    }

    @Override
    public int inputCount() {
      return visit.inputs().length;
    }

    @Override
    public <I> Iterator<I> open(int input) {
      return recordsOf(visit.inputs()[input]);
    }

    @Override
    public <I> @Nullable Iterator<I> openAddressed(int datasetId, int partition) {
      Integer found = addressedVisits().get(address(datasetId, partition));
      return found == null ? null : recordsOf(found);
    }

    @Override
    @SuppressWarnings("unchecked") // The layout and the operator were made together.
    public <D> List<D> data() {
      return (List<D>) visit.data();
    }

    @Override
    public TaskScope task() {
      return task;
    }

    @Override
    public TaskServices services() {
      return services;
    }

    @Override
    public ReusedRecords reusedRecords() {
      if (reused == null) {
        reused = new ReusedRecords();
      }
      return reused;
    }
  }
}
