package dev.firesteel.hadoop;

import dev.firesteel.core.io.RecordCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * An InputFormat of the package {@code mapred}, whose reader fills the objects that it is given.
 */
record OldInput<K, V>(Class<?> formatClass, int minPartitions) implements Input<K, V> {
  @Override
  public List<PackedSplit> splits(JobConf job) throws IOException {
    List<PackedSplit> splits = new ArrayList<>();
    for (InputSplit split : format(job).getSplits(job, minPartitions)) {
      splits.add(PackedSplit.of(split, split.getLocations()));
    }
    return splits;
  }

  @Override
  public RecordCursor<Tuple2<K, V>> open(Writable packed, TaskAttemptContext attempt)
      throws IOException {
    JobConf job = attempt.getJobConf();
    InputSplit split = (InputSplit) packed;
    return new Cursor<>(
        split.getLength(), format(job).getRecordReader(split, job, Reporter.NULL), job);
  }

  @SuppressWarnings("unchecked") // The API's signatures tie the format to K and V.
  private InputFormat<K, V> format(JobConf job) {
    return (InputFormat<K, V>) ReflectionUtils.newInstance(formatClass, job);
  }

  private static final class Cursor<K, V> implements RecordCursor<Tuple2<K, V>> {
    private final long length;
    private final RecordReader<K, V> reader;

    // Only for the rare reader that hands out one object, however often it is asked for a new one.
    private final @Nullable Copier<K> keys;
    private final @Nullable Copier<V> values;

    private @Nullable Tuple2<K, V> pair;

    Cursor(long length, RecordReader<K, V> reader, JobConf job) {
      this.length = length;
      this.reader = reader;
      keys = areOne(reader.createKey(), reader.createKey()) ? new Copier<>(job) : null;
      values = areOne(reader.createValue(), reader.createValue()) ? new Copier<>(job) : null;
    }

    @Override
    public boolean advance() throws IOException {
      K key = reader.createKey();
      V value = reader.createValue();
      if (!reader.next(key, value)) {
        return false;
      }
      pair =
          new Tuple2<>(
              keys == null ? key : keys.copy(key), values == null ? value : values.copy(value));
      return true;
    }

    @Override
    public Tuple2<K, V> current() {
      return Objects.requireNonNull(pair);
    }

    @Override
    public long offset() {
      try {
        return (long) (length * (double) reader.getProgress());
      } catch (IOException e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }

    private static boolean areOne(Object first, Object second) {
      return first == second;
    }
  }
}
