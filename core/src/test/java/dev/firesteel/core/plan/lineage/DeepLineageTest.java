package dev.firesteel.core.plan.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DeepLineageTest {
  private static final int DEPTH = 10_000;

  private final JavaSparkContext sc =
      new JavaSparkContext("local[2]", "deep", new SparkConf(false));

  @AfterEach
  void stop() {
    sc.stop();
  }

  private List<Integer> through(
      int depth, java.util.function.UnaryOperator<JavaRDD<Integer>> step) {
    JavaRDD<Integer> rdd = sc.parallelize(List.of(0, 1), 2);
    for (int i = 0; i < depth; i++) {
      rdd = step.apply(rdd);
    }
    return rdd.collect();
  }

  @Test
  void elementSteps() {
    assertThat(
            through(
                DEPTH / 3,
                rdd -> rdd.map(n -> n + 1).filter(n -> n > 0).flatMap(n -> List.of(n).iterator())))
        .containsExactly(3333, 3334);
  }

  @Test
  void partitionSteps() {
    assertThat(through(DEPTH / 2, rdd -> rdd.mapPartitions(rows -> rows).map(n -> n + 1)))
        .containsExactly(5000, 5001);
  }

  @Test
  void unions() {
    assertThat(through(DEPTH, rdd -> rdd.union(sc.emptyRDD()))).containsExactly(0, 1);
  }

  @Test
  void shuffles() {
    assertThat(through(DEPTH / 2, rdd -> rdd.repartition(1))).containsExactlyInAnyOrder(0, 1);
  }

  @Test
  void cachedDiamondsAreWalkedOnce() {
    assertThat(through(200, rdd -> rdd.zip(rdd).keys().cache())).containsExactly(0, 1);
  }

  @Test
  void askingForMoreDoesNotRunAMapOverAReusedObject() {
    int[] cell = new int[1];
    List<Integer> seen =
        sc.parallelize(List.of(1, 2), 1)
            .filter(n -> true)
            .map(
                n -> {
                  cell[0] = n;
                  return cell;
                })
            .mapPartitions(
                rows -> {
                  int[] first = rows.next();
                  return List.of(rows.hasNext() ? first[0] : -1).iterator();
                })
            .collect();

    assertThat(seen).containsExactly(1);
  }
}
