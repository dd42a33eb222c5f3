package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.task.TaskScope;
import java.io.InputStream;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The operators that bring a partition's pairs together by key. They work within the memory budget
 * on input of any size, and give the same results in the same order whatever that budget is: keys
 * in order of first arrival, and a key's values in the order in which they came. Thread-safe; each
 * iterator belongs to the task that asked for it.
 */
public final class KeyedRecords {
  private final RecordSerializer serializer;
  private final MemoryManager memory;
  private final ScratchSpace scratch;

  public KeyedRecords(RecordSerializer serializer, MemoryManager memory, ScratchSpace scratch) {
    this.serializer = serializer;
    this.memory = memory;
    this.scratch = scratch;
  }

  /** Gives each key once, with the combiner of all its values. */
  public <K, V, C> Iterator<Tuple2<K, C>> combine(
      Iterator<Tuple2<K, V>> pairs, Aggregator<V, C> aggregator, TaskScope task) {
    Combiner combiner = new Combiner(workspace(task), cast(aggregator), key -> {});
    combiner.consume(0, pairs);
    return cast(combiner);
  }

  /**
   * Combines as far as that pays before a shuffle: a key may come more than once.
   *
   * @param hashPartitioned whether the shuffle places keys by their hash
   */
  public <K, V, C> Iterator<Tuple2<K, C>> precombine(
      Iterator<Tuple2<K, V>> pairs,
      Aggregator<V, C> aggregator,
      boolean hashPartitioned,
      TaskScope task) {
    return cast(new Precombiner(workspace(task), cast(pairs), cast(aggregator), hashPartitioned));
  }

  /** Gives each key once, with its values as an unmodifiable list. */
  public <K, V> Iterator<Tuple2<K, Iterable<V>>> group(
      Iterator<Tuple2<K, V>> pairs, TaskScope task) {
    return cast(group(List.of(pairs), (key, sides) -> new Tuple2<>(key, sides[0]), task));
  }

  /** Gives each key of any input once, with its values in each input. */
  public <K> Iterator<Tuple2<K, List<Iterable<Object>>>> cogroup(
      List<Iterator<Tuple2<K, Object>>> inputs, TaskScope task) {
    return cast(group(inputs, (key, sides) -> new Tuple2<>(key, List.of(sides)), task));
  }

  /**
   * The inner join, in the order of the left side. The right side is held, so it is best the
   * smaller.
   */
  public <K, V, W> Iterator<Tuple2<K, Tuple2<V, W>>> join(
      Iterator<Tuple2<K, V>> left, Iterator<Tuple2<K, W>> right, TaskScope task) {
    return cast(new Join(workspace(task), left, right));
  }

  /**
   * Sorts stably by key.
   *
   * @param comparator null for the natural order
   */
  public <K, V> Iterator<Tuple2<K, V>> sort(
      Iterator<Tuple2<K, V>> pairs,
      @Nullable Comparator<K> comparator,
      boolean ascending,
      TaskScope task) {
    SortOrder order = new SortOrder(comparator == null ? null : cast(comparator), ascending);
    Sorter sorter = new Sorter(workspace(task), order);
    sorter.consume(0, pairs);
    return cast(sorter);
  }

  /** Reads records that may hold groups of any size. */
  public RecordReader newReader(InputStream source, TaskScope task) {
    return workspace(task).groupStorage().newReader(source);
  }

  private <T> Iterator<T> group(
      List<? extends Iterator<? extends Tuple2<?, ?>>> inputs,
      GroupShape<T> shape,
      TaskScope task) {
    Grouper<T> grouper = new Grouper<>(workspace(task), inputs.size(), shape);
    for (int side = 0; side < inputs.size(); side++) {
      grouper.consume(side, inputs.get(side));
    }
    return grouper;
  }

  private Workspace workspace(TaskScope task) {
    return new Workspace(serializer, memory, scratch, task);
  }

  /**
   * Inside the package keys and values are plain objects, since any may have been read from disk.
   */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T cast(Object value) {
    return (T) value;
  }
}
