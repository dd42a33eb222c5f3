package dev.firesteel.dev.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Does in containers what its first argument names. */
public final class OnYarn {
  private OnYarn() {}

  public static void main(String[] args) throws Exception {
    JavaSparkContext context = new JavaSparkContext(new SparkConf());
    switch (args[0]) {
      case "count" -> countWords(context, args[1], args[2], args[3]);
      case "look" -> lookAround(context, args[1], args[2]);
      case "describe" -> describe(context, args[1]);
      case "throw" -> throw new IllegalStateException("The ledger does not balance.");
      case "exit" -> System.exit(Integer.parseInt(args[1]));
      case "halt" -> Runtime.getRuntime().halt(9);
      case "shrink" -> growAndShrink(context);
      default -> throw new IllegalArgumentException(args[0]);
    }
    context.stop();
  }

  /** After the shuffle each task leaves its process id in the folder, and waits for "open". */
  private static void countWords(
      JavaSparkContext context, String input, String output, String gate) {
    context
        .textFile(input, 2)
        .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
        .mapToPair(word -> new Tuple2<>(word, 1))
        .reduceByKey(Integer::sum)
        .mapPartitions(
            counts -> {
              Files.writeString(Path.of(gate, Long.toString(ProcessHandle.current().pid())), "");
              while (!Files.exists(Path.of(gate, "open"))) {
                Thread.sleep(50);
              }
              return counts;
            })
        .map(count -> count._1() + "\t" + count._2())
        .saveAsTextFile(output);
  }

  private static void lookAround(JavaSparkContext context, String argument, String output)
      throws Exception {
    String onDriver = Files.readString(Path.of(SparkFiles.get("plain file.txt")));
    context
        .parallelize(List.of(1), 1)
        .flatMap(
            one ->
                List.of(
                        "argument " + argument,
                        "option " + System.getProperty("odd"),
                        "variable " + System.getenv("ODD"),
                        "driver " + onDriver,
                        "file " + Files.readString(Path.of(SparkFiles.get("plain file.txt"))),
                        "alias " + Files.readString(Path.of("renamed")),
                        "archive " + Files.readString(Path.of("unpacked/inside.txt")))
                    .iterator())
        .saveAsTextFile(output);
  }

  private static void describe(JavaSparkContext context, String output) throws IOException {
    List<String> ofDriver = surroundings("driver");
    context
        .parallelize(List.of(1), 1)
        .flatMap(
            one -> Stream.concat(ofDriver.stream(), surroundings("executor").stream()).iterator())
        .saveAsTextFile(output);
  }

  private static List<String> surroundings(String who) throws IOException {
    List<String> facts = new ArrayList<>();
    facts.add("processors " + Runtime.getRuntime().availableProcessors());
    facts.add("collector " + ManagementFactory.getGarbageCollectorMXBeans().get(0).getName());
    facts.add("open " + List.class.getModule().isOpen("java.util", OnYarn.class.getModule()));
    facts.add(
        "logs "
            + Files.exists(
                Path.of(System.getProperty("spark.yarn.app.container.log.dir", ""), "stderr")));
    for (String name : List.of("application.conf", "hbase-site.xml", "rules/mask.txt")) {
      try (InputStream in = OnYarn.class.getClassLoader().getResourceAsStream(name)) {
        facts.add(name + " " + (in == null ? "is missing" : new String(in.readAllBytes(), UTF_8)));
      }
    }
    return facts.stream().map(fact -> who + " " + fact).toList();
  }

  /** Each job's executor is released before the next job. All run on this host. */
  private static void growAndShrink(JavaSparkContext context) {
    for (int round = 0; round < 2; round++) {
      long executor =
          context.parallelize(List.of(1), 1).map(one -> ProcessHandle.current().pid()).first();
      System.out.println(executor);
      ProcessHandle.of(executor).ifPresent(process -> process.onExit().join());
    }
  }
}
