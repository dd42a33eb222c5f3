package dev.firesteel.deploy;

import static dev.firesteel.deploy.Executors.patiently;

import dev.firesteel.common.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** A shuffle job whose reducers wait at a gate, so that a test can do harm while it runs. */
final class GatedJob {
  static final int RIGHT_SUM = 5050;

  private final Path room;
  private final CompletableFuture<Integer> sum;

  /** Returns once a reducer is waiting. */
  GatedJob(JavaSparkContext context, Path folder) throws IOException {
    room = Files.createTempDirectory(folder, "gate");
    String name = room.toString();
    sum =
        CompletableFuture.supplyAsync(
            () -> run(context, name), task -> Threads.daemon("gated-job", task).start());
    patiently().until(() -> sum.isDone() || !reducers().isEmpty());
  }

  int finish() throws Exception {
    Files.createFile(room.resolve("open"));
    return sum.get(2, TimeUnit.MINUTES);
  }

  /** The process of each attempt of a reducer, of which there are two if none is repeated. */
  List<Long> reducers() {
    return Stream.of(room.toFile().list())
        .filter(name -> name.contains("-"))
        .map(name -> Long.valueOf(name.split("-")[0]))
        .toList();
  }

  private static int run(JavaSparkContext context, String room) {
    return context
        .parallelize(IntStream.rangeClosed(1, 100).boxed().toList(), 4)
        .mapToPair(number -> new Tuple2<>(number % 2, number))
        .reduceByKey(Integer::sum, 2)
        .map(
            pair -> {
              Files.createTempFile(Path.of(room), Executors.pid() + "-", "");
              Callable<Boolean> open = () -> Files.exists(Path.of(room, "open"));
              patiently().until(open);
              return pair._2();
            })
        .reduce(Integer::sum);
  }
}
