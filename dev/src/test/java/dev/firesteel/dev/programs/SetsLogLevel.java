package dev.firesteel.dev.programs;

import org.apache.spark.api.java.JavaSparkContext;
import org.slf4j.LoggerFactory;

/** Asks for every record, and prints whose loggers took notice. */
public final class SetsLogLevel {
  public static void main(String[] args) {
    try (JavaSparkContext context = new JavaSparkContext("local", "levels")) {
      context.setLogLevel("Trace");
      System.out.println("engine " + LoggerFactory.getLogger("dev.firesteel.Any").isTraceEnabled());
      System.out.println("host " + LoggerFactory.getLogger("com.example.Host").isTraceEnabled());
    }
  }
}
