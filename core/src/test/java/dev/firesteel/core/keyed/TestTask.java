package dev.firesteel.core.keyed;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Settings;
import dev.firesteel.core.memory.MemoryManager;
import dev.firesteel.core.memory.ScratchSpace;
import dev.firesteel.core.serializer.RecordSerializer;
import dev.firesteel.core.task.TaskCounters;
import dev.firesteel.core.task.TaskScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scala.Tuple2;

/** A task with a memory budget and a scratch folder of its own. Closing it ends the task. */
final class TestTask implements TaskScope, AutoCloseable {
  static final long TINY = 100 << 10;
  static final long AMPLE = 400 << 20;

  final RecordSerializer serializer =
      new RecordSerializer(Settings.empty(), TestTask.class::getClassLoader);
  final MemoryManager memory;
  final KeyedRecords keyed;
  boolean killed;

  private final Path folder =
      Folders.createPrivate(Path.of(System.getProperty("java.io.tmpdir")), "keyed");
  private final TaskCounters counters = new TaskCounters();
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private final ScratchSpace scratch;

  TestTask(long budgetBytes) {
    Settings settings =
        Settings.of(Map.of("spark.local.dir", folder.toString(), "spark.memory.fraction", "1"));
    memory = new MemoryManager(settings, budgetBytes * 4 / 3, 1);
    scratch = new ScratchSpace(settings);
    keyed = new KeyedRecords(serializer, memory, scratch);
  }

  static <K, V> Iterator<Tuple2<K, V>> pairs(int count, IntFunction<K> key, IntFunction<V> value) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Tuple2<>(key.apply(i), value.apply(i)))
        .iterator();
  }

  static <T> List<T> listOf(Iterator<T> items) {
    List<T> list = new ArrayList<>();
    items.forEachRemaining(list::add);
    return list;
  }

  boolean spilled() {
    return counters.diskSpilledBytes > 0 && counters.memorySpilledBytes > 0;
  }

  long scratchFiles() throws IOException {
    try (Stream<Path> paths = Files.walk(scratch.folders().get(0))) {
      return paths
          .filter(
              path ->
                  Files.isRegularFile(path) && path.getFileName().toString().startsWith("spill"))
          .count();
    }
  }

  @Override
  public long taskId() {
    return 0;
  }

  @Override
  public int partitionId() {
    return 0;
  }

  @Override
  public TaskCounters counters() {
    return counters;
  }

  @Override
  public void throwIfKilled() {
    if (killed) {
      throw new CancellationException();
    }
  }

  @Override
  public void closeOnCompletion(AutoCloseable resource) {
    resources.push(resource);
  }

  void complete() throws Exception {
    while (!resources.isEmpty()) {
      resources.pop().close();
    }
  }

  @Override
  public void close() throws Exception {
    complete();
    scratch.close();
    Folders.deleteRecursively(folder);
  }
}
