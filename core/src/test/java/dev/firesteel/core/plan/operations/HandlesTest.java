package dev.firesteel.core.plan.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.NotSerializableException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.Optional;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** What RDDs and contexts say about themselves, and what they refuse. */
class HandlesTest extends OnLocalContext {
  static final class Connection {}

  @Test
  void whatCannotReachExecutorsIsRefusedAtTheCall() {
    Connection connection = new Connection();
    JavaRDD<Integer> input = numbers(4, 2);
    JavaPairRDD<Integer, Integer> pairs = input.keyBy(i -> i);
    Comparator<Integer> comparator =
        (Comparator<Integer> & Serializable) (left, right) -> connection.hashCode();

    assertThat(
            List.<Runnable>of(
                () -> input.map(i -> connection),
                () -> input.flatMapToPair(i -> List.of(pair(i, connection)).iterator()),
                () -> input.mapPartitions(rows -> List.of(connection).iterator()),
                () -> input.zipPartitions(input, (left, right) -> List.of(connection).iterator()),
                () -> input.foreachAsync(i -> connection.hashCode()),
                () -> input.top(1, comparator),
                () -> input.aggregate(connection, (zero, i) -> zero, (left, right) -> left),
                () -> pairs.mapValues(i -> connection),
                () -> pairs.reduceByKey((left, right) -> connection.hashCode()),
                () -> pairs.sortByKey(comparator, true, 1),
                () -> pairs.filterByRange(comparator, 1, 2)))
        .allSatisfy(
            call ->
                assertThatThrownBy(call::run)
                    .isInstanceOf(SparkException.class)
                    .hasMessageStartingWith("Task not serializable")
                    .hasMessageContaining("Connection")
                    .hasCauseInstanceOf(NotSerializableException.class));
  }

  @Test
  void anRddInsideATaskKnowsOnlyItsId() {
    JavaRDD<Integer> input = numbers(1, 1);

    assertThat(input.map(i -> input.id()).first()).isEqualTo(input.id());
    assertThatThrownBy(() -> input.map(i -> input.count()).collect())
        .hasMessageContaining("This RDD lacks a SparkContext.")
        .hasMessageContaining("broadcast");
  }

  @Test
  void anRddOfAnotherContextIsRefused() {
    try (JavaSparkContext other = new JavaSparkContext("local", "other")) {
      JavaPairRDD<Integer, Integer> foreign = other.parallelize(upTo(2)).keyBy(i -> i);

      assertThatThrownBy(() -> numbers(2, 1).keyBy(i -> i).join(foreign))
          .hasMessageContaining("another SparkContext");
      assertThatThrownBy(() -> sc.union(foreign)).hasMessageContaining("another SparkContext");
    }
  }

  @Test
  void viewsOfOneRddShareItsNameAndStorageLevel() {
    JavaPairRDD<Integer, Integer> pairs = numbers(2, 2).keyBy(i -> i).setName("pairs").cache();
    JavaRDD<Tuple2<Integer, Integer>> view = pairs.rdd().toJavaRDD();

    assertThat(JavaPairRDD.fromJavaRDD(view).name()).isEqualTo("pairs");
    assertThat(sc.getPersistentRDDs().get(view.id()).getStorageLevel().useMemory()).isTrue();
    assertThat(view.partitions()).extracting(partition -> partition.index()).containsExactly(0, 1);
    view.unpersist();
    assertThat(sc.getPersistentRDDs()).doesNotContainKey(pairs.id());
  }

  @Test
  void classTagsAreMadeOnRequest() {
    JavaPairRDD<Integer, Integer> pairs = numbers(1, 1).keyBy(i -> i);
    JavaRDD<Double> tagged =
        JavaRDD.fromRDD(
            sc.parallelizeDoubles(List.of(1.0)).rdd(), sc.parallelizeDoubles(List.of()).classTag());

    assertThat(pairs.classTag().runtimeClass()).isEqualTo(Tuple2.class);
    assertThat(pairs.kClassTag().runtimeClass()).isEqualTo(Object.class);
    assertThat(tagged.distinct().classTag().runtimeClass()).isEqualTo(Double.class);
  }

  @Test
  void describesItsLineageByStage() {
    sc.setCallSite("here");
    JavaRDD<Integer> input = numbers(4, 2).setName("input");
    String text =
        input.union(input).keyBy(i -> i).partitionBy(new HashPartitioner(3)).keys().toDebugString();
    sc.clearCallSite();

    assertThat(text.replaceAll("\\[\\d+]", ""))
        .isEqualTo(
            """
        (3) RDD at here
         |  ShuffledRDD at here
         +-(4) RDD at here
            |  RDD at here
            |  input RDD at here
            |  input RDD at here (see above)""");
  }

  @Test
  void placesACallThroughAMethodReferenceInTheProgram() {
    JavaRDD<Integer> distinct =
        java.util.Optional.of(numbers(1, 1)).map(JavaRDD::distinct).orElseThrow();

    assertThat(distinct.toDebugString())
        .contains("distinct at HandlesTest.java:")
        .doesNotContain("Optional.java");
  }

  @Test
  void describesAVeryLongLineage() {
    JavaRDD<Integer> rdd = numbers(1, 1);
    sc.setCallSite("here");
    for (int i = 0; i < 5000; i++) {
      rdd = rdd.repartition(1);
    }
    sc.clearCallSite();

    assertThat(rdd.toDebugString()).hasLineCount(15_001).hasSizeLessThan(2_000_000);
  }

  @Test
  void findsTheJarOfAClass() {
    assertThat(Path.of(JavaSparkContext.jarOfObject(pair(1, 2))[0]))
        .isRegularFile()
        .hasExtension("jar");
    assertThat(JavaSparkContext.jarOfClass(String.class)).isEmpty();
  }

  @Test
  void startsWithAHomeAndAnEnvironment() {
    try (JavaSparkContext other =
        new JavaSparkContext(
            "local", "other", "/opt/engine", new String[0], Map.of("ZONE", "east"))) {
      assertThat(other.getSparkHome()).isEqualTo(Optional.of("/opt/engine"));
      assertThat(other.getConf().get("spark.executorEnv.ZONE")).isEqualTo("east");
    }
  }
}
