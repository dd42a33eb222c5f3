package dev.firesteel.core.data.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Keyed operators inside whole jobs, with no memory to spare, so that they spill. */
class KeyedJobsTest {
  private static final int ROWS = 20_000;

  private final SparkConf conf =
      new SparkConf().setMaster("local[2]").setAppName("keyed").set("spark.memory.fraction", "0");

  record NotSerializable(int number) implements Comparable<NotSerializable> {
    @Override
    public int compareTo(NotSerializable other) {
      return Integer.compare(number, other.number);
    }
  }

  private static List<Integer> numbers() {
    return IntStream.range(0, ROWS).boxed().toList();
  }

  @Test
  void aGroupOnDiskOutlivesItsTaskInACacheAShuffleOrAResult() {
    IntFunction<String> value = n -> n + " ".repeat(200);
    List<Tuple2<Integer, List<String>>> expected =
        List.of(new Tuple2<>(0, IntStream.range(0, ROWS).mapToObj(value).toList()));
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      JavaPairRDD<Integer, Iterable<String>> groups =
          sc.parallelize(numbers(), 3).map(n -> n + " ".repeat(200)).groupBy(text -> 0, 1);
      assertThat(groups.values().map(group -> (Object) group instanceof SpilledGroup).first())
          .isTrue();

      assertThat(groups.collect()).isEqualTo(expected);
      assertThat(groups.repartition(2).collect()).isEqualTo(expected);
      assertThat(groups.cache().count()).isEqualTo(1);
      assertThat(groups.collect()).isEqualTo(expected);
    }
  }

  @Test
  void sortsKeysThatOnlyKryoCarries() {
    conf.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      List<Integer> sorted =
          sc.parallelize(numbers(), 3)
              .map(n -> n * 7919 % ROWS)
              .sortBy(NotSerializable::new, true, 4)
              .collect();

      assertThat(sorted).isEqualTo(numbers());
    }
  }
}
