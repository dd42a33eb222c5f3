package dev.firesteel.dev.programs;

import java.util.List;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.spark.api.java.JavaSparkContext;

/** Saves and reads a local file, and then prints how each of four calls that need Hadoop ends. */
public final class TriesHadoop {
  private TriesHadoop() {}

  public static void main(String[] arguments) {
    try (JavaSparkContext context = new JavaSparkContext("local", "files")) {
      context.parallelize(List.of("a")).saveAsTextFile("text");
      System.out.println(context.textFile("text").collect());
      System.out.println("Hadoop is next");
      attempt(() -> context.hadoopConfiguration());
      attempt(() -> context.textFile("nowhere:///a").count());
      attempt(() -> context.sequenceFile("text", Object.class, Object.class));
      attempt(() -> context.textFile("text").saveAsTextFile("deflated", DefaultCodec.class));
    }
  }

  private static void attempt(Runnable call) {
    try {
      call.run();
      System.out.println("It worked");
    } catch (RuntimeException e) {
      System.out.println(e.getMessage());
    }
  }
}
