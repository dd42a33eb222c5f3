package dev.firesteel.hadoop;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Contexts and records that the tests share. */
final class Fixtures {
  private Fixtures() {}

  /** Settings come as keys and values in turn. */
  static JavaSparkContext context(String master, String... settings) {
    SparkConf conf =
        new SparkConf().set("spark.hadoop.fs.shelf.impl", ShelfFileSystem.class.getName());
    if (master.startsWith("local-cluster")) {
      conf.set("spark.firesteel.classData.enabled", "false");
    }
    for (int i = 0; i < settings.length; i += 2) {
      conf.set(settings[i], settings[i + 1]);
    }
    return new JavaSparkContext(master, "test", conf);
  }

  static List<String> lines(int count) {
    return IntStream.range(0, count).mapToObj(i -> "line " + i).toList();
  }

  static List<Tuple2<Text, IntWritable>> pairs(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Tuple2<>(new Text("kéy " + i), new IntWritable(i)))
        .toList();
  }

  static JavaPairRDD<Text, IntWritable> pairs(JavaSparkContext context, int count, int partitions) {
    return context.parallelizePairs(pairs(count), partitions);
  }
}
