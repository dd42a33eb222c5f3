package dev.firesteel.core.keyed;

import dev.firesteel.core.memory.MemoryManager;
import dev.firesteel.core.memory.ScratchSpace;
import dev.firesteel.core.serializer.RecordReader;
import dev.firesteel.core.serializer.RecordSerializer;
import dev.firesteel.core.task.TaskScope;
import java.io.InputStream;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The operators that bring a partition's pairs together by key. They work within the memory budget
 * on input of any size, and a key's values keep the order in which they arrived. Thread-safe; each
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
    var operator = new SpillingOperator<>(workspace(task), new Combining(cast(aggregator)));
    operator.consume(0, new Lookahead(cast(pairs), operator::buffer));
    return cast(operator);
  }

  /** Combines as far as that pays before a shuffle: a key may come more than once. Never spills. */
  public <K, V, C> Iterator<Tuple2<K, C>> precombine(
      Iterator<Tuple2<K, V>> pairs, Aggregator<V, C> aggregator, TaskScope task) {
    return cast(new Precombiner(workspace(task), cast(pairs), cast(aggregator)));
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

  /** The inner join. The right side is held, so it is best the smaller. */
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
    var operator = new SpillingOperator<>(workspace(task), new Sorting(order, task));
    operator.consume(0, pairs);
    return cast(operator);
  }

  /** Reads records that may hold groups of any size. A large one is valid until the task ends. */
  public RecordReader newReader(InputStream source, TaskScope task) {
    return workspace(task).newReader(source);
  }

  private <T> Iterator<T> group(
      List<? extends Iterator<? extends Tuple2<?, ?>>> inputs,
      GroupShape<T> shape,
      TaskScope task) {
    Workspace workspace = workspace(task);
    var operator =
        new SpillingOperator<>(workspace, new Grouping<>(workspace, inputs.size(), shape));
    for (int side = 0; side < inputs.size(); side++) {
      operator.consume(side, inputs.get(side));
    }
    return operator;
  }

  private Workspace workspace(TaskScope task) {
    return new Workspace(serializer, memory, scratch, task);
  }

  /**
   * Inside the package keys and values are plain objects, since any may have been read from disk.
   */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T cast(Object value) {
    return (T) value;
  }

  private record Combining(Aggregator<Object, Object> aggregator)
      implements SpillingOperator.Plan<Tuple2<Object, Object>, CombineBuffer> {
    @Override
    public CombineBuffer newBuffer() {
      return new CombineBuffer(aggregator);
    }

    @Override
    public Iterator<Tuple2<Object, Object>> results(List<Merge> sides) {
      return new MergedCombiners(sides.get(0), aggregator);
    }
  }

  private record Sorting(SortOrder order, TaskScope task)
      implements SpillingOperator.Plan<Tuple2<Object, Object>, SortBuffer> {
    @Override
    public SortBuffer newBuffer() {
      return new SortBuffer(order, task);
    }

    @Override
    public Iterator<Tuple2<Object, Object>> results(List<Merge> sides) {
      return sides.get(0);
    }
  }
}
