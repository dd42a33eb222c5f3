package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.random.Draws;
import dev.firesteel.core.data.random.Poisson;
import dev.firesteel.core.data.random.XorShift;
import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Lineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/** Samples of pairs, with a fraction for each key. */
public final class StratifiedSampling {
  private StratifiedSampling() {}

  public static <K, V> Dataset<Tuple2<K, V>> sampleByKey(
      Dataset<Tuple2<K, V>> pairs, boolean withReplacement, Map<K, Double> fractions, long seed) {
    List<Tuple2<K, Double>> listed = checked(fractions, withReplacement, pairs.lineage());
    return pairs.mapPartitions(
        (records, computation) -> {
          KeyMap<K, Double> table = KeyMap.of(listed);
          long ownSeed = seed + computation.partition();
          XorShift random = new XorShift(ownSeed);
          Map<Double, Poisson> byFraction = new HashMap<>();
          return Iterators.repeatEach(
              records,
              pair -> {
                double fraction = fractionOf(pair._1(), table);
                if (withReplacement) {
                  return byFraction
                      .computeIfAbsent(fraction, mean -> new Poisson(mean, ownSeed))
                      .next();
                }
                return random.nextDouble() < fraction ? 1 : 0;
              });
        },
        true);
  }

  /**
   * Takes exactly its fraction, rounded up, of each key's values. To count them, it groups them.
   */
  public static <K, V> Dataset<Tuple2<K, V>> sampleByKeyExact(
      Dataset<Tuple2<K, V>> pairs, boolean withReplacement, Map<K, Double> fractions, long seed) {
    List<Tuple2<K, Double>> listed = checked(fractions, withReplacement, pairs.lineage());
    Partitioner own = pairs.partitioner();
    Partitioner partitioner = own == null ? new HashPartitioner(pairs.numPartitions()) : own;
    return Aggregations.groupByKey(pairs, partitioner)
        .mapPartitions(
            (groups, computation) -> {
              KeyMap<K, Double> table = KeyMap.of(listed);
              SplittableRandom random = Sampling.randomFor(seed, computation);
              return Iterators.flatMap(
                  groups,
                  group -> {
                    long count = Iterators.count(group._2().iterator());
                    ExactDraws draws =
                        new ExactDraws(
                            count, (long) Math.ceil(count * fractionOf(group._1(), table)), random);
                    return Iterators.withKey(
                        group._1(),
                        Iterators.repeatEach(
                            group._2().iterator(),
                            value ->
                                withReplacement
                                    ? draws.nextWithReplacement()
                                    : draws.nextWithoutReplacement()));
                  });
            },
            own != null);
  }

  private static <K> List<Tuple2<K, Double>> checked(
      Map<K, Double> fractions, boolean withReplacement, Lineage lineage) {
    List<Tuple2<K, Double>> listed = new ArrayList<>();
    fractions.forEach(
        (key, fraction) -> {
          Draws.requireFraction(fraction, withReplacement);
          listed.add(new Tuple2<>(key, fraction));
        });
    return lineage.checked(listed);
  }

  private static <K> double fractionOf(K key, KeyMap<K, Double> fractions) {
    Double fraction = fractions.get(key);
    if (fraction == null) {
      throw new PermanentFailure(
          "The sample has no fraction for the key "
              + key
              + ". Give every key one; 0 leaves a key out.");
    }
    return fraction;
  }

  /** Spreads a known number of picks over a known number of values, in one pass. */
  private static final class ExactDraws {
    private final SplittableRandom random;
    private long values;
    private long picks;

    /**
     * With replacement, picks are points on a line: this is the next one's distance from the end.
     */
    private double nextPick;

    ExactDraws(long values, long picks, SplittableRandom random) {
      this.values = values;
      this.picks = picks;
      this.random = random;
      this.nextPick = farthestPickWithin(values);
    }

    long nextWithoutReplacement() {
      long copies = random.nextLong(values--) < picks ? 1 : 0;
      picks -= copies;
      return copies;
    }

    long nextWithReplacement() {
      values--;
      long copies = 0;
      while (picks > 0 && nextPick >= values) {
        copies++;
        picks--;
        nextPick = farthestPickWithin(nextPick);
      }
      return copies;
    }

    private double farthestPickWithin(double distance) {
      return distance * Math.pow(random.nextDouble(), 1.0 / picks);
    }
  }
}
