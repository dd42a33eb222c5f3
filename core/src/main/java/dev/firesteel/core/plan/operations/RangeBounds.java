package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import scala.Tuple2;

/** Finds keys that cut a dataset into ranges of about equal size, from a sample. */
final class RangeBounds {
  private static final long SAMPLES_PER_RANGE = 50;
  private static final long MOST_SAMPLES = 300_000;

  /** A partition may be this many times the average before it has to be sampled again. */
  private static final long TOLERATED_SKEW = 3;

  private RangeBounds() {}

  /** A sampled key, which stands for {@code weight} records. */
  private record Candidate<K>(K key, double weight) {}

  /** Returns distinct keys, smallest first: at most one fewer than {@code ranges}. */
  static <K, V> List<K> choose(Dataset<Tuple2<K, V>> pairs, Comparator<K> order, int ranges) {
    List<Candidate<K>> candidates = new ArrayList<>();
    long records = 0;
    for (Tuple2<Long, List<K>> sample :
        sample(pairs, Math.min(SAMPLES_PER_RANGE * ranges, MOST_SAMPLES))) {
      records += sample._1();
      for (K key : sample._2()) {
        candidates.add(new Candidate<>(key, (double) sample._1() / sample._2().size()));
      }
    }
    candidates.sort((left, right) -> order.compare(left.key, right.key));

    int possible = Math.min(ranges, candidates.size());
    List<K> bounds = new ArrayList<>();
    double passed = 0;
    for (Candidate<K> candidate : candidates) {
      passed += candidate.weight;
      int filled = bounds.size() + 1;
      if (filled < possible
          && passed * possible >= (double) records * filled
          && (bounds.isEmpty()
              || order.compare(candidate.key, bounds.get(bounds.size() - 1)) > 0)) {
        bounds.add(candidate.key);
      }
    }
    return bounds;
  }

  /** Returns each partition's count, and at least its fair share of {@code wanted} keys. */
  private static <K, V> List<Tuple2<Long, List<K>>> sample(
      Dataset<Tuple2<K, V>> pairs, long wanted) {
    int[] sizes = new int[pairs.numPartitions()];
    Arrays.fill(sizes, (int) (TOLERATED_SKEW * wanted / Math.max(1, sizes.length)) + 1);
    List<Tuple2<Long, List<K>>> samples = Collecting.collect(reservoirs(pairs, sizes.clone()));

    long records = 0;
    for (Tuple2<Long, List<K>> sample : samples) {
      records += sample._1();
    }
    int[] skewed = new int[sizes.length];
    int skewedCount = 0;
    for (int partition = 0; partition < sizes.length; partition++) {
      long count = samples.get(partition)._1();
      int fairShare = (int) Math.min(count, (double) wanted * count / Math.max(1, records));
      if (fairShare > sizes[partition]) {
        sizes[partition] = fairShare;
        skewed[skewedCount++] = partition;
      }
    }
    if (skewedCount > 0) {
      List<List<Tuple2<Long, List<K>>>> again =
          Collecting.collectPartitions(
              reservoirs(pairs, sizes), Arrays.copyOf(skewed, skewedCount));
      for (int i = 0; i < skewedCount; i++) {
        samples.set(skewed[i], again.get(i).get(0));
      }
    }
    return samples;
  }

  private static <K, V> Dataset<Tuple2<Long, List<K>>> reservoirs(
      Dataset<Tuple2<K, V>> pairs, int[] sizes) {
    return PartitionSteps.withData(
        pairs.keepable(), partition -> List.of(sizes[partition]), new Reservoir<K, V>());
  }

  /** Li's algorithm L: it draws the distance to the next key to keep, not a number for each key. */
  private record Reservoir<K, V>() implements Operator<Tuple2<Long, List<K>>> {
    @Override
    public Iterator<Tuple2<Long, List<K>>> compute(Computation computation) {
      int size = computation.<Integer>data().get(0);
      Iterator<Tuple2<K, V>> pairs = computation.open(0);
      SplittableRandom random = Sampling.randomFor(0, computation);
      List<K> kept = new ArrayList<>();
      long count = 0;
      long nextKept = 0;
      double chance = 1;
      for (; pairs.hasNext(); count++) {
        Tuple2<K, V> pair = pairs.next();
        if (count < nextKept) {
          continue;
        }
        if (count < size) {
          kept.add(pair._1());
        } else {
          kept.set(random.nextInt(size), pair._1());
        }
        if (kept.size() == size) {
          chance *= Math.exp(-random.nextExponential() / size);
          nextKept = (long) (count + 1 - random.nextExponential() / Math.log1p(-chance));
        }
      }
      return Iterators.of(new Tuple2<>(count, kept));
    }
  }
}
