package dev.firesteel.core.data.tables;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.memory.FakeTask;
import dev.firesteel.core.data.memory.Fixtures;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.task.TaskCounters;
import dev.firesteel.core.data.task.TaskScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import scala.Tuple2;

/** A task with a memory budget and a scratch folder of its own. Closing it ends the task. */
final class TestTask implements TaskScope, AutoCloseable {
  static final long TINY = 100 << 10;
  static final long AMPLE = 400 << 20;

  final RecordSerializer serializer =
      new RecordSerializer(Settings.empty(), TestTask.class::getClassLoader);
  final MemoryManager memory;
  final KeyedRecords keyed;
  final FakeTask scope = new FakeTask();

  private final Path folder =
      Folders.createPrivate(Path.of(System.getProperty("java.io.tmpdir")), "keyed");
  private final ScratchSpace scratch = Fixtures.scratch(folder);

  TestTask(long budgetBytes) {
    memory = Fixtures.memory(budgetBytes, 1);
    keyed = new KeyedRecords(serializer, memory, scratch);
  }

  static <K, V> Iterator<Tuple2<K, V>> pairs(int count, IntFunction<K> key, IntFunction<V> value) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Tuple2<>(key.apply(i), value.apply(i)))
        .iterator();
  }

  /** Collects values in a list, so that one out of order shows. */
  static <V> Aggregator<V, List<V>> collecting() {
    return new Aggregator<>(
        value -> new ArrayList<>(Collections.singletonList(value)),
        (list, value) -> {
          list.add(value);
          return list;
        },
        (earlier, later) -> {
          earlier.addAll(later);
          return earlier;
        });
  }

  static <T> List<T> listOf(Iterator<T> items) {
    List<T> list = new ArrayList<>();
    items.forEachRemaining(list::add);
    return list;
  }

  /** The pairs as a shuffle gives them. */
  <K, V> Iterator<Tuple2<K, V>> fresh(Iterator<Tuple2<K, V>> pairs) {
    Workspace workspace = new Workspace(serializer, memory, scratch, this);
    return KeyedRecords.cast(RecordFile.of(workspace, KeyedRecords.cast(pairs)).drain());
  }

  boolean spilled() {
    return counters().diskSpilledBytes > 0;
  }

  long scratchFiles() {
    return Fixtures.filesIn(folder).stream()
        .filter(path -> path.getFileName().toString().startsWith("spill"))
        .count();
  }

  @Override
  public long taskId() {
    return 0;
  }

  @Override
  public TaskCounters counters() {
    return scope.counters();
  }

  @Override
  public boolean isCompleted() {
    return scope.isCompleted();
  }

  @Override
  public void throwIfKilled() {
    scope.throwIfKilled();
  }

  @Override
  public void closeOnCompletion(AutoCloseable resource) {
    scope.closeOnCompletion(resource);
  }

  @Override
  public void close() {
    scope.close();
    scratch.close();
    Folders.deleteRecursively(folder);
  }
}
