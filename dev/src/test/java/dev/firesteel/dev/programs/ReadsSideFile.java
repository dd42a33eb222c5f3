package dev.firesteel.dev.programs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;

/** Prints the named file from {@code --files}, as a task reads it. */
public final class ReadsSideFile {
  public static void main(String[] args) {
    try (JavaSparkContext context = new JavaSparkContext()) {
      System.out.println(
          context
              .parallelize(List.of(args[0]), 1)
              .map(name -> Files.readString(Path.of(SparkFiles.get(name))))
              .first());
    }
  }
}
