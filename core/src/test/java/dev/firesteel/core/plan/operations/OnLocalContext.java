package dev.firesteel.core.plan.operations;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import scala.Tuple2;

/** Gives each test class a context on two threads. */
abstract class OnLocalContext {
  static JavaSparkContext sc;

  @BeforeAll
  @BeforeContainer
  static void startContext() {
    sc = new JavaSparkContext("local[2]", "operations");
  }

  @AfterAll
  @AfterContainer
  static void stopContext() {
    sc.close();
  }

  static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  static JavaRDD<Integer> numbers(int count, int partitions) {
    return sc.parallelize(upTo(count), partitions);
  }

  static <K, V> Tuple2<K, V> pair(K key, V value) {
    return new Tuple2<>(key, value);
  }

  static <T> List<T> listOf(Iterable<T> values) {
    return Iterators.toList(values.iterator());
  }

  static List<Integer> sizes(JavaRDDLike<?, ?> rdd) {
    return rdd.glom().map(List::size).collect();
  }

  /** The same records, which add one to the accumulator whenever one is computed. */
  static <T> JavaRDD<T> counted(JavaRDD<T> rdd, LongAccumulator computed) {
    return rdd.map(
        record -> {
          computed.add(1);
          return record;
        });
  }

  static int shuffles(JavaRDDLike<?, ?> rdd) {
    return (int)
        rdd.toDebugString()
            .lines()
            .filter(line -> line.contains("ShuffledRDD") && !line.contains("see above"))
            .count();
  }
}
