import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * What the fault programs share: test data, marker files that prove a fault fired, and process
 * checks.
 */
final class Faults {
  static final long PID = ProcessHandle.current().pid();

  /**
   * Starts a context whose temporary files go to the scratch folder; each setting is "key=value".
   */
  static JavaSparkContext start(String[] args, String... settings) {
    SparkConf conf =
        new SparkConf()
            .setMaster(args[0])
            .setAppName("faults")
            .set("spark.local.dir", args[1] + "/local");
    Stream.of(settings)
        .map(setting -> setting.split("=", 2))
        .forEach(pair -> conf.set(pair[0], pair[1]));
    return new JavaSparkContext(conf);
  }

  /** Returns the pids of `count` one-core executors, once all of them are running a task. */
  static List<Long> awaitExecutors(JavaSparkContext sc, String folder, int count)
      throws IOException {
    String room = Files.createDirectory(Path.of(folder, "meeting-" + UUID.randomUUID())).toString();
    return sc.parallelize(Collections.nCopies(count, 0), count)
        .map(
            ignored -> {
              mark(room, "executor-" + PID);
              if (!within(60, () -> names(Path.of(room)).size() >= count)) {
                throw new IllegalStateException("too few executors");
              }
              return PID;
            })
        .collect();
  }

  /** The numbers from 0 up to `count`, made lazily in the tasks. */
  static JavaRDD<Long> numbers(JavaSparkContext sc, long count, int parts) {
    return sc.parallelize(IntStream.range(0, parts).boxed().toList(), parts)
        .flatMap(
            part -> LongStream.range(count * part / parts, count * (part + 1) / parts).iterator());
  }

  static byte[] noise(long seed, int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  /** Writes this process's pid to a new marker file; false if some process has done so before. */
  static boolean mark(String folder, String name) throws IOException {
    try {
      Files.writeString(Path.of(folder, name), Long.toString(PID), StandardOpenOption.CREATE_NEW);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  static boolean marked(String folder, String name) {
    return Path.of(folder, name).toFile().length() > 0;
  }

  static long pidIn(String folder, String name) throws IOException {
    return Long.parseLong(Files.readString(Path.of(folder, name)));
  }

  static void dieOnce(String folder, String name) throws IOException {
    if (mark(folder, name)) {
      Runtime.getRuntime().halt(1);
    }
  }

  static boolean died(String folder, String name) throws Exception {
    return marked(folder, name) && within(15, () -> !running(pidIn(folder, name)));
  }

  /** A process that has ended but has not been reaped does not count as running. */
  static boolean running(long pid) {
    try {
      return !Files.readString(Path.of("/proc", Long.toString(pid), "stat")).contains(") Z ");
    } catch (IOException e) {
      return ProcessHandle.of(pid).isPresent();
    }
  }

  static boolean within(int seconds, Callable<Boolean> condition) throws Exception {
    for (long end = System.nanoTime() + seconds * 1_000_000_000L;
        !condition.call();
        Thread.sleep(50)) {
      if (System.nanoTime() - end > 0) {
        return false;
      }
    }
    return true;
  }

  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  /** Prints what `step` returns, or how it failed, so that later steps still run. */
  static void report(String label, Callable<?> step) {
    try {
      System.out.println(label + ": " + step.call());
    } catch (Throwable failure) {
      failure.printStackTrace();
      System.out.println(label + " failed: " + failure.toString().lines().findFirst().orElse(""));
    }
  }
}
