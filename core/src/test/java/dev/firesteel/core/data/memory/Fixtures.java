package dev.firesteel.core.data.memory;

import dev.firesteel.common.Settings;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** Small budgets, scratch folders and what goes wrong in them. */
public final class Fixtures {
  private Fixtures() {}

  public static MemoryManager memory(long budget, int slots) {
    long heap = Math.min(budget + budget / 3, budget + (300 << 20));
    return new MemoryManager(Settings.empty().with("spark.memory.fraction", "1"), heap, slots);
  }

  public static ScratchSpace scratch(Path folder) {
    return scratch(folder, Settings.empty());
  }

  public static ScratchSpace scratch(Path folder, Settings settings) {
    return new ScratchSpace(settings.with("spark.local.dir", folder.toString()), null);
  }

  public static byte[] noise(long seed, int length) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  /** Lines of a log, which LZ4 makes about four times smaller, and zstd more so. */
  public static byte[] text(long seed, int length) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(logLine(random)).append('\n');
    }
    return text.substring(0, length).getBytes(StandardCharsets.US_ASCII);
  }

  public static String logLine(Random random) {
    return "10.0.0."
        + random.nextInt(256)
        + " GET /catalogue/item-"
        + random.nextInt(5000)
        + ".html HTTP/1.1 200 Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox";
  }

  /** Tolerates files that are deleted while it looks. */
  public static List<Path> filesIn(Path folder) {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> children = Files.list(folder)) {
      for (Path child : children.toList()) {
        files.addAll(Files.isDirectory(child) ? filesIn(child) : List.of(child));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  public static void flipBit(Path path, long position) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.seek(position);
      int value = file.read();
      file.seek(position);
      file.write(value ^ 1);
    }
  }

  public static <T> Future<T> start(Callable<T> work) {
    FutureTask<T> future = new FutureTask<>(work);
    new Thread(future).start();
    return future;
  }

  /** Returns once the work has begun a timed wait, or has ended. */
  public static <T> Future<T> startAndAwaitWaiting(Callable<T> work) {
    FutureTask<T> future = new FutureTask<>(work);
    Thread thread = new Thread(future);
    thread.start();
    Awaitility.await()
        .until(() -> future.isDone() || thread.getState() == Thread.State.TIMED_WAITING);
    return future;
  }
}
