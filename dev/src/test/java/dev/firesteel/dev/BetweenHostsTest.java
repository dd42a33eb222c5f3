package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** With TLS, executors compress and fetch for their next reducers, as they do between hosts. */
@Tag("slow")
class BetweenHostsTest {
  private static List<List<?>> answers(String master, String... settings) {
    SparkConf conf = new SparkConf().set("spark.firesteel.classData.enabled", "false");
    for (int i = 0; i < settings.length; i += 2) {
      conf.set(settings[i], settings[i + 1]);
    }
    List<String> text =
        IntStream.range(0, 60_000)
            .mapToObj(i -> "GET /catalogue/item-" + i % 977 + " by " + i)
            .toList();
    try (JavaSparkContext sc = new JavaSparkContext(master, "test", conf)) {
      Broadcast<List<String>> shared = sc.broadcast(text);
      JavaRDD<String> lines = sc.parallelize(text, 40).persist(StorageLevel.DISK_ONLY_2());
      JavaPairRDD<Integer, String> byHash =
          lines.mapToPair(line -> new Tuple2<>(line.hashCode() % 5000, line));
      JavaPairRDD<Integer, String> joined = byHash.reduceByKey(String::concat, 12);
      JavaPairRDD<Integer, String> sorted = byHash.sortByKey(true, 9);
      return List.of(
          joined.collect(),
          joined.join(sorted, 7).mapValues(pair -> pair._1().hashCode() + pair._2()).collect(),
          // Here a task's number is not that of the partition it reads.
          joined.union(sorted).collect(),
          sorted.coalesce(4).collect(),
          sorted.coalesce(1).collect(),
          joined.map(pair -> shared.value().get(pair._2().length())).collect());
    }
  }

  @Test
  void aProgramGetsTheAnswersOfOneThread() {
    assertThat(
            answers(
                "local-cluster[2,2,512]",
                "spark.firesteel.tls.loopback",
                "true",
                "spark.executor.memory",
                "512m",
                "spark.task.maxFailures",
                "1"))
        .isEqualTo(answers("local", "spark.rdd.compress", "false"));
  }
}
