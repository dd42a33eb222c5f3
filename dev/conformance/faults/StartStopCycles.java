// masters: local[2] local-cluster[2,1,1024]
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * Starts, uses and stops 50 contexts (4 on a cluster), which must leave no more behind than the
 * first one did.
 */
public class StartStopCycles {
  /** The JVM starts a few threads and opens a few files of its own accord. */
  static final int SLACK = 2;

  public static void main(String[] args) throws Exception {
    System.setProperty("java.io.tmpdir", Files.createDirectory(Path.of(args[1], "tmp")).toString());
    File scratch = new File(args[1]);
    boolean right = cycle(args);
    Thread.sleep(3000);
    long threads = threads(), descriptors = descriptors(), files = files(scratch);
    for (int left = args[0].startsWith("local-cluster") ? 3 : 49; left > 0; left--) {
      right &= cycle(args);
    }
    System.out.println("every context ran its job: " + right);
    check("threads", threads, SLACK, StartStopCycles::threads);
    check("file descriptors", descriptors, SLACK, StartStopCycles::descriptors);
    check("temporary files and folders", files, 0, () -> files(scratch));
    check("child processes", 0, 0, () -> ProcessHandle.current().descendants().count());
  }

  static boolean cycle(String[] args) {
    try (JavaSparkContext sc = Faults.start(args)) {
      Broadcast<List<Long>> weights = sc.broadcast(List.of(1L, 2L));
      return 7450
          == Faults.numbers(sc, 100, 2)
              .persist(StorageLevel.DISK_ONLY())
              .mapToPair(n -> new Tuple2<>(n % 2, n * weights.value().get((int) (n % 2))))
              .reduceByKey(Long::sum, 2)
              .values()
              .reduce(Long::sum);
    }
  }

  static void check(String what, long before, int slack, Callable<Long> count) throws Exception {
    boolean settled = Faults.within(10, () -> count.call() <= before + slack);
    System.out.println(what + " leaked: " + (settled ? 0 : count.call() - before));
  }

  static long threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !thread.getName().startsWith("process reaper"))
        .count();
  }

  static long descriptors() {
    return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
        .getOpenFileDescriptorCount();
  }

  static long files(File root) {
    File[] children = root.listFiles();
    return children == null
        ? 0
        : children.length + Stream.of(children).mapToLong(StartStopCycles::files).sum();
  }
}
