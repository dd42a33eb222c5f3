package dev.firesteel.kubernetes.check.programs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Counts words in two tasks, each of which leaves a mark in a shared folder and waits for the file
 * "open" there. Its further arguments ask for mishaps.
 */
public final class GatedWordCount {
  private GatedWordCount() {}

  public static void main(String[] arguments) throws Exception {
    String folder = arguments[0];
    List<String> wishes = List.of(arguments).subList(1, arguments.length);
    boolean hogs = wishes.contains("hog");
    JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("Gated count"));
    Map<String, Integer> counts =
        context
            .parallelize(List.of("to be or", "not to be"), 2)
            .flatMap(
                line -> {
                  pass(Path.of(folder), hogs);
                  return List.of(line.split(" ")).iterator();
                })
            .mapToPair(word -> new Tuple2<>(word, 1))
            .reduceByKey(Integer::sum)
            .collectAsMap();
    System.out.println(new TreeMap<>(counts) + " " + wishes);
    if (wishes.contains("file")) {
      long size = context.parallelize(List.of(0), 1).map(x -> sizeOfFile("big one.bin")).first();
      System.out.println("The file has " + size + " bytes.");
    }
    if (wishes.contains("linger")) {
      Files.createFile(Path.of(folder, "counted"));
      awaitFile(Path.of(folder, "leave"));
    }
    if (wishes.contains("exit")) {
      System.exit(42);
    }
  }

  private static long sizeOfFile(String name) throws IOException {
    return Files.size(Path.of(SparkFiles.get(name)));
  }

  private static void pass(Path folder, boolean hogs) throws IOException, InterruptedException {
    List<ByteBuffer> held = new ArrayList<>();
    while (hogs) {
      held.add(ByteBuffer.allocateDirect(8 << 20));
      Thread.sleep(20);
    }
    String mark = "task-" + TaskContext.get().taskAttemptId() + "-on-" + System.getenv("HOSTNAME");
    Files.createFile(folder.resolve(mark));
    awaitFile(folder.resolve("open"));
  }

  private static void awaitFile(Path file) throws InterruptedException {
    while (Files.notExists(file)) {
      Thread.sleep(100);
    }
  }
}
