package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Part;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import scala.Option;

/** Makes a program's subclass of {@link RDD} one more node of the lineage. */
final class SubclassLayout {
  private final RDD<?> rdd;
  private final Dependency<?>[] dependencies;
  private final Partition[] partitions;

  private SubclassLayout(RDD<?> rdd, Dependency<?>[] dependencies) {
    this.rdd = rdd;
    this.dependencies = dependencies;
    this.partitions = rdd.partitions();
  }

  /** Asks the RDD for its dependencies and partitioner, and before it those of its ancestors. */
  static <T> Dataset<T> define(RDD<T> rdd) {
    for (RDD<?> ancestor :
        ancestorsFirst(rdd, RDD::computedFrom, parent -> !parent.dataset().isDefined())) {
      ancestor.dataset().define();
    }
    Dependency<?>[] dependencies = rdd.computedFrom();
    List<Dataset<?>> parents = new ArrayList<>();
    for (Dependency<?> dependency : dependencies) {
      if (!(dependency instanceof NarrowDependency<?>)) {
        throw new UnsupportedOperationException(
            rdd.getClass().getName()
                + " has a "
                + dependency.getClass().getSimpleName()
                + ", but a subclass of RDD can have only narrow dependencies. Depend on a ShuffledRDD, or on the result of partitionBy.");
      }
      parents.add(dependency.rdd().dataset());
    }
    Option<Partitioner> partitioner = rdd.partitioner();
    return rdd.dataset()
        .lineage()
        .derive(
            parents,
            sizes -> new SubclassLayout(rdd, dependencies).parts(),
            partitioner == null || partitioner.isEmpty() ? null : partitioner.get(),
            new SubclassOperator<>(rdd));
  }

  /**
   * The wanted ancestors, each after its own. Working in this order keeps a deep lineage off the
   * stack.
   */
  static List<RDD<?>> ancestorsFirst(
      RDD<?> last,
      java.util.function.Function<RDD<?>, Dependency<?>[]> dependenciesOf,
      Predicate<RDD<?>> wanted) {
    return reachableFirst(
        last,
        rdd -> Arrays.stream(dependenciesOf.apply(rdd)).<RDD<?>>map(Dependency::rdd).toList(),
        wanted);
  }

  /** The wanted RDDs that {@code last} leads to, each after those that it leads to. */
  static List<RDD<?>> reachableFirst(
      RDD<?> last,
      java.util.function.Function<RDD<?>, List<RDD<?>>> leadsTo,
      Predicate<RDD<?>> wanted) {
    List<RDD<?>> ordered = new ArrayList<>();
    Set<Integer> seen = new HashSet<>(Set.of(last.id()));
    Deque<RDD<?>> path = new ArrayDeque<>(List.of(last));
    while (!path.isEmpty()) {
      RDD<?> next = null;
      for (RDD<?> candidate : leadsTo.apply(path.getFirst())) {
        if (next == null && wanted.test(candidate) && seen.add(candidate.id())) {
          next = candidate;
        }
      }
      if (next == null) {
        ordered.add(path.pop());
      } else {
        path.push(next);
      }
    }
    return ordered.subList(0, ordered.size() - 1);
  }

  private List<Part> parts() {
    rdd.settleLocations();
    return Layout.computed(partitions.length, this::part);
  }

  /**
   * Spark lets {@code compute} read partitions that {@code getParents} does not name, and programs
   * rely on that. So the inputs also take in those that the partition object refers to.
   */
  private Part part(int index) {
    Partition partition = partitions[index];
    List<Partition> mentioned = new ArrayList<>();
    byte[] packed = SubclassOperator.pack(partition, mentioned::add);
    Set<Part.Input> inputs = new LinkedHashSet<>();
    for (int parent = 0; parent < dependencies.length; parent++) {
      for (int read : readFrom((NarrowDependency<?>) dependencies[parent], index, mentioned)) {
        inputs.add(new Part.Input(parent, read));
      }
    }
    int[] addresses = new int[2 * inputs.size()];
    int filled = 0;
    for (Part.Input input : inputs) {
      addresses[filled++] = dependencies[input.parent()].rdd().id();
      addresses[filled++] = input.partition();
    }
    List<String> hosts = new ArrayList<>();
    for (String location : ScalaCollections.list(rdd.preferredLocations(partition))) {
      hosts.add(hostOf(location));
    }
    return new Part(List.copyOf(inputs), List.of(addresses, packed), hosts);
  }

  private List<Integer> readFrom(
      NarrowDependency<?> dependency, int index, List<Partition> mentioned) {
    Partition[] offered = dependency.rdd().partitions();
    List<Integer> read = new ArrayList<>();
    for (Partition partition : mentioned) {
      int at = partition.index();
      if (at >= 0 && at < offered.length && offered[at] == partition) {
        read.add(at);
      }
    }
    // Such a declaration cannot be true, and nothing else tells which partitions are meant.
    boolean unknown =
        read.isEmpty()
            && dependency instanceof OneToOneDependency<?>
            && offered.length != partitions.length;
    for (int at :
        unknown
            ? Job.allPartitionsOf(dependency.rdd().dataset())
            : ScalaCollections.ints(dependency.getParents(index))) {
      if (at >= 0 && at < offered.length) {
        read.add(at);
      }
    }
    return read;
  }

  /** A location is a host, {@code hdfs_cache_HOST} or {@code executor_HOST_ID}. */
  private static String hostOf(String location) {
    return location.startsWith("executor_")
        ? location.split("_")[1]
        : location.replaceFirst("^hdfs_cache_", "");
  }
}
