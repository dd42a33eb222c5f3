package dev.firesteel.dev.programs;

import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** A job that shuffles records of the program's own class. */
public final class SumsByParity implements Callable<String> {
  public static final String RESULT = "{0=Sum[value=6], 1=Sum[value=9]}";

  record Sum(int value) implements Serializable {}

  public static void main(String[] args) {
    System.out.println(new SumsByParity().call());
  }

  public static String runOn(JavaSparkContext context) {
    return new TreeMap<>(
            context
                .parallelize(List.of(1, 2, 3, 4, 5), 3)
                .mapToPair(number -> new Tuple2<>(number % 2, new Sum(number)))
                .reduceByKey((left, right) -> new Sum(left.value() + right.value()))
                .collectAsMap())
        .toString();
  }

  @Override
  public String call() {
    SparkConf conf = new SparkConf().setIfMissing("spark.master", "local[2]").setAppName("sums");
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      return runOn(context);
    }
  }
}
