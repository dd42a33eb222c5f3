package dev.firesteel.dev.programs;

import java.util.concurrent.CountDownLatch;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Ends in the way that its argument names. */
public final class Ends {
  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "throwing" -> throw new IllegalStateException("out of cheese");
      case "throwing-after-stop" -> {
        try (var context = new JavaSparkContext(new SparkConf())) {
          throw new IllegalStateException("out of cheese in " + context.appName());
        }
      }
      case "returning-without-stop" -> new JavaSparkContext(new SparkConf());
      case "exiting-without-stop" -> {
        new JavaSparkContext(new SparkConf());
        System.exit(42);
      }
      case "exiting" -> System.exit(42);
      case "unlinked" -> Class.forName("org.apache.spark.sql.Row");
      case "never" -> {
        // Its own list of listeners must not hide the application from its launcher.
        try (var context = new JavaSparkContext(new SparkConf().set("spark.extraListeners", ""))) {
          Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
          System.out.println("waiting as " + context.getConf().getAppId());
          new CountDownLatch(1).await();
        }
      }
      default -> throw new AssertionError(args[0]);
    }
  }
}
