package dev.firesteel.deploy.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Hosts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Jobs that give the pages something to show. */
final class Jobs {
  static final String LONG_NAME =
      "nightly_" + "reconciliation_of_quarterly_revenue_".repeat(8) + " for every region".repeat(8);

  private Jobs() {}

  static SparkConf conf(String master) {
    return new SparkConf(false)
        .setMaster(master)
        .setAppName(Visitor.MARKUP)
        .set("spark.authenticate.secret", Visitor.SECRET)
        .set("spark.driver.host", Hosts.LOOPBACK)
        .set("spark.ui.enabled", "true")
        .set("spark.firesteel.ui.startDelay", "0s")
        .set("spark.ui.port", "0");
  }

  static String site(JavaSparkContext context) {
    return context.sc().uiWebUrl().get();
  }

  /**
   * Jobs 0 and 1 share a shuffle and a cached RDD; job 2 fails. Each has markup in its names.
   * Returns the RDD, which stays cached only while it is held.
   */
  static JavaRDD<Integer> runThree(JavaSparkContext context) {
    context.setJobGroup(Visitor.MARKUP, Visitor.MARKUP);
    JavaRDD<Integer> sums =
        context
            .parallelize(IntStream.range(0, 100).boxed().toList(), 4)
            .mapToPair(number -> new Tuple2<>(number % 10, number))
            .reduceByKey(Integer::sum, 2)
            .values()
            .setName(Visitor.MARKUP)
            .cache();
    assertThat(sums.count()).isEqualTo(10);
    assertThat(sums.reduce(Integer::sum)).isEqualTo(4950);
    assertThatThrownBy(() -> context.parallelize(List.of(1), 1).foreach(Jobs::explode))
        .isInstanceOf(SparkException.class);
    context.clearJobGroup();
    return sums;
  }

  /** Its one task runs until it is killed. */
  static JavaFutureAction<Void> startEndless(JavaSparkContext context) {
    context.setJobGroup("endless", "Waits for ever", true);
    return context.parallelize(List.of(1), 1).foreachAsync(number -> new CountDownLatch(1).await());
  }

  /**
   * Of its second stage's two tasks, one reads nearly all records, and then runs until it is
   * killed.
   */
  static JavaFutureAction<Void> startSkewed(JavaSparkContext context) {
    context.setJobGroup("skewed", "One hot key", true);
    return context
        .parallelize(IntStream.range(0, 5010).boxed().toList(), 2)
        .mapToPair(number -> new Tuple2<>(number < 10 ? 0 : 1, number))
        .partitionBy(new HashPartitioner(2))
        .foreachPartitionAsync(
            pairs -> {
              List<Integer> values = new ArrayList<>();
              pairs.forEachRemaining(pair -> values.add(pair._2));
              new CountDownLatch(values.size() > 10 ? 1 : 0).await();
            });
  }

  private static void explode(int number) {
    System.out.println(Visitor.MARKUP);
    throw new IllegalStateException(Visitor.MARKUP, new ArithmeticException("the root cause"));
  }
}
