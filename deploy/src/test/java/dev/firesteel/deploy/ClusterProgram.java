package dev.firesteel.deploy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** A cluster-mode driver. Its first argument says what it does. */
final class ClusterProgram {
  static final String ONLY_IN_ITS_JAR = "only-in-its-jar";

  private ClusterProgram() {}

  public static void main(String[] arguments) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
    System.out.println("pid " + Executors.pid() + ";");
    switch (arguments[0]) {
      case "job" -> runJob(arguments[1]);
      case "exit" -> System.exit(Integer.parseInt(arguments[1]));
      case "throw" -> throw new IllegalStateException("thrown by the program");
      default -> Executors.patiently().until(() -> Files.exists(Path.of(arguments[1])));
    }
  }

  private static void runJob(String text) {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      boolean shipped =
          Executors.inTask(
              context,
              () ->
                  Thread.currentThread().getContextClassLoader().getResource(ONLY_IN_ITS_JAR)
                      != null);
      System.out.println("sum " + Executors.shuffledSum(context) + ", jar shipped " + shipped);
      System.out.println(System.getenv("GREETING") + " " + text);
      System.out.println("gpus " + List.of(context.resources().get("gpu").addresses()));
      System.out.println(System.getProperties() + " " + System.getenv());
    }
  }
}
