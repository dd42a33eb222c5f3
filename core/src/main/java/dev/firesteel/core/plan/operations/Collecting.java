package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.JobSeries;
import dev.firesteel.core.plan.lineage.PartitionFunction;
import dev.firesteel.core.plan.lineage.ResultFold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Actions that bring records to the driver, in the order of their partitions. */
public final class Collecting {
  /** Each job of {@link #take} reads at most this many times the partitions read before. */
  private static final long GROWTH = 4;

  private Collecting() {}

  public static <T> List<T> collect(Dataset<T> input) {
    return input.lineage().jobs().run(collectJob(input));
  }

  public static <T> List<List<T>> collectPartitions(Dataset<T> input, int[] partitions) {
    // A job computes a partition once, however often it is asked for.
    Map<Integer, Integer> positions = new HashMap<>();
    int[] distinct = new int[partitions.length];
    for (int partition : partitions) {
      if (partition < 0 || partition >= input.numPartitions()) {
        throw new IllegalArgumentException(
            "There is no partition "
                + partition
                + " in an RDD of "
                + input.numPartitions()
                + " partitions");
      }
      if (!positions.containsKey(partition)) {
        distinct[positions.size()] = partition;
        positions.put(partition, positions.size());
      }
    }
    Job<T, List<List<T>>> job =
        new Job<>(input, Arrays.copyOf(distinct, positions.size()), ByPartition::new, false);
    List<List<T>> computed = input.lineage().jobs().run(job);
    List<List<T>> result = new ArrayList<>();
    for (int partition : partitions) {
      result.add(fixedSize(computed.get(Objects.requireNonNull(positions.get(partition)))));
    }
    return result;
  }

  /** Reads one partition, then more and more, until it has enough. */
  public static <T> List<T> take(Dataset<T> input, int count) {
    input.lineage().jobs().requireRunning();
    JobSeries series = input.lineage().jobs().newSeries();
    List<T> taken = new ArrayList<>();
    int read = 0;
    while (taken.size() < count && read < input.numPartitions()) {
      int missing = count - taken.size();
      int end =
          (int)
              Math.min(input.numPartitions(), read + partitionsToTry(read, taken.size(), missing));
      Dataset<T> limited = input.mapPartitions(new Limit<>(missing), false);
      List<T> found = series.run(new Job<>(limited, range(read, end), Concatenation::new, false));
      taken.addAll(found.subList(0, Math.min(missing, found.size())));
      read = end;
    }
    return fixedSize(taken);
  }

  public static <T> T first(Dataset<T> input) {
    List<T> taken = take(input, 1);
    if (taken.isEmpty()) {
      throw noRecords();
    }
    return taken.get(0);
  }

  /** Runs a job for each partition, when the iterator reaches it. */
  public static <T> Iterator<T> toLocalIterator(Dataset<T> input) {
    JobSeries series = input.lineage().jobs().newSeries();
    return Iterators.flatMap(
        Arrays.stream(range(0, input.numPartitions())).iterator(),
        partition ->
            series
                .run(new Job<T, List<T>>(input, new int[] {partition}, Concatenation::new, false))
                .iterator());
  }

  static <T> Job<T, List<T>> collectJob(Dataset<T> input) {
    return Job.of(input, Concatenation::new);
  }

  /** A serializable copy that can be sorted in place, but cannot grow or shrink. */
  @SuppressWarnings("unchecked") // The array never leaves the list.
  static <T> List<T> fixedSize(List<T> records) {
    return (List<T>) Arrays.asList(records.toArray());
  }

  static int[] range(int from, int to) {
    int[] numbers = new int[to - from];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = from + i;
    }
    return numbers;
  }

  static UnsupportedOperationException noRecords() {
    return new UnsupportedOperationException(
        "empty collection: this action needs an RDD with at least one record. Check isEmpty() first.");
  }

  /** Expects further partitions to be like those read so far, and adds half for safety. */
  private static long partitionsToTry(int read, int found, int missing) {
    double expected =
        found == 0 ? Double.POSITIVE_INFINITY : Math.ceil(1.5 * missing * read / found);
    return Math.max(1, Math.min((long) expected, GROWTH * read));
  }

  private record Limit<T>(int count) implements PartitionFunction<T, T> {
    @Override
    public Iterator<T> apply(Iterator<T> records, Computation computation) {
      return Iterators.limit(records, count);
    }
  }

  private static final class Concatenation<T> implements ResultFold<T, List<T>> {
    private final List<T> all = new ArrayList<>();

    @Override
    public void add(int index, List<T> records) {
      all.addAll(records);
    }

    @Override
    public List<T> finish() {
      return fixedSize(all);
    }
  }

  private static final class ByPartition<T> implements ResultFold<T, List<List<T>>> {
    private final List<List<T>> partitions = new ArrayList<>();

    @Override
    public void add(int index, List<T> records) {
      partitions.add(records);
    }

    @Override
    public List<List<T>> finish() {
      return partitions;
    }
  }
}
