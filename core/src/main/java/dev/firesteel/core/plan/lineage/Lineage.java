package dev.firesteel.core.plan.lineage;

import dev.firesteel.core.data.io.OutputCommitCoordinator;
import dev.firesteel.core.data.serializer.ClosureSerializer;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Makes the datasets of one context, and offers operations what they need of its driver. */
public final class Lineage {
  private final AtomicInteger datasetIds = new AtomicInteger();
  private final AtomicInteger shuffleIds = new AtomicInteger();
  private final TaskServices services;
  private final ClosureSerializer closures;
  private final OutputCommitCoordinator commitCoordinator;
  private final JobRunner jobs;
  private final CacheKeeper caches;

  public Lineage(
      TaskServices services,
      ClosureSerializer closures,
      OutputCommitCoordinator commitCoordinator,
      JobRunner jobs,
      CacheKeeper caches) {
    this.services = services;
    this.closures = closures;
    this.commitCoordinator = commitCoordinator;
    this.jobs = jobs;
    this.caches = caches;
  }

  /** The items, in order, cut into slices of nearly equal length. Each travels with its task. */
  public <T> Dataset<T> parallelize(List<T> items, int slices) {
    if (slices < 1) {
      throw new IllegalArgumentException(
          "Positive number of partitions required, but got " + slices);
    }
    List<T> snapshot = new ArrayList<>(items);
    long size = snapshot.size();
    List<Part> parts =
        Layout.computed(
            slices,
            slice ->
                Part.carrying(
                    snapshot.subList(
                        (int) (slice * size / slices), (int) ((slice + 1) * size / slices))));
    return derive(List.of(), none -> parts, null, new Operators.ReadData<>());
  }

  /** A dataset with no partitions. */
  public <T> Dataset<T> empty() {
    return derive(List.of(), none -> List.of(), null, new Operators.ReadData<>());
  }

  /** A partition for each split. The splits are asked for when the partitions are first needed. */
  public <S extends Serializable, T> Dataset<T> source(
      Supplier<List<S>> splits, @Nullable Partitioner partitioner, SplitReader<S, T> reader) {
    return source(splits, split -> List.of(), partitioner, reader);
  }

  /** As above, with each split's task preferring the hosts that store it. */
  public <S extends Serializable, T> Dataset<T> source(
      Supplier<List<S>> splits,
      Function<S, List<String>> hostsOf,
      @Nullable Partitioner partitioner,
      SplitReader<S, T> reader) {
    Layout layout =
        none -> {
          List<S> listed = splits.get();
          return Layout.computed(
              listed.size(),
              index ->
                  new Part(
                      List.of(), List.of(listed.get(index)), hostsOf.apply(listed.get(index))));
        };
    return derive(List.of(), layout, partitioner, new Operators.ReadSplit<>(reader));
  }

  /**
   * The general case: the operator computes each partition from the inputs that the layout names.
   */
  public <T> Dataset<T> derive(
      List<? extends Dataset<?>> parents,
      Layout layout,
      @Nullable Partitioner partitioner,
      Operator<T> operator) {
    return create(new Recipe(new Recipe.Partitionwise(operator), parents, layout), partitioner);
  }

  /**
   * Each partition is the inputs that the layout names, one after another: union, coalesce,
   * pruning.
   */
  public <T> Dataset<T> concatenate(
      List<Dataset<T>> parents, Layout layout, @Nullable Partitioner partitioner) {
    return create(new Recipe(new Recipe.Concatenated(), parents, layout), partitioner);
  }

  /**
   * A dataset that has its id now, and takes its recipe and partitioner from another at first use.
   */
  public <T> Dataset<T> deferred(Supplier<Dataset<T>> definition) {
    Dataset<T> dataset = empty();
    dataset.deferTo(definition);
    return dataset;
  }

  <K, V> Dataset<Tuple2<K, V>> shuffled(Dataset<Tuple2<K, V>> pairs, Partitioner partitioner) {
    // The shuffles that this one reads must have their ids first.
    pairs.define();
    Shuffle shuffle = new Shuffle(shuffleIds.getAndIncrement(), pairs, partitioner);
    Layout layout =
        none -> Collections.nCopies(partitioner.numPartitions(), Part.carrying(List.of()));
    return create(new Recipe(new Recipe.Shuffled(shuffle), List.of(), layout), partitioner);
  }

  <T> Dataset<T> create(Recipe recipe, @Nullable Partitioner partitioner) {
    jobs.requireRunning();
    for (Dataset<?> parent : recipe.parents) {
      if (parent.lineage() != this) {
        throw ExceptionUtils.asRuntimeException(
            new SparkException(
                "The RDD made by "
                    + parent.callSite()
                    + " belongs to another SparkContext. Combine only RDDs of one context, or pass the records through a file."));
      }
    }
    return new Dataset<>(
        this,
        datasetIds.getAndIncrement(),
        CallSite.capture(jobs.localProperties()),
        recipe,
        partitioner);
  }

  /** Returns a program's function or value, once it is known to be able to reach executors. */
  public <F> F checked(F closure) {
    closures.checkSerializable(closure);
    return closure;
  }

  public JobRunner jobs() {
    return jobs;
  }

  /** The driver's own settings, serializer and file systems. */
  public TaskServices services() {
    return services;
  }

  public OutputCommitCoordinator commitCoordinator() {
    return commitCoordinator;
  }

  CacheKeeper caches() {
    return caches;
  }
}
