package dev.firesteel.core.plan.files;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts local contexts for tests. */
final class Contexts {
  private Contexts() {}

  /** Two threads, and two attempts for each task. */
  static JavaSparkContext start(String... keysAndValues) {
    SparkConf conf = new SparkConf(false).setMaster("local[2,2]").setAppName("files");
    for (int i = 0; i < keysAndValues.length; i += 2) {
      conf.set(keysAndValues[i], keysAndValues[i + 1]);
    }
    return new JavaSparkContext(conf);
  }

  static List<Integer> range(int size) {
    return IntStream.range(0, size).boxed().toList();
  }
}
