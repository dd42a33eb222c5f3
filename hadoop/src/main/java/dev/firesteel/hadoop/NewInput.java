package dev.firesteel.hadoop;

import dev.firesteel.core.io.RecordCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** An InputFormat of the package {@code mapreduce}, whose reader refills objects of its own. */
record NewInput<K, V>(Class<?> formatClass) implements Input<K, V> {
  @Override
  public List<PackedSplit> splits(JobConf job) throws IOException, InterruptedException {
    List<PackedSplit> splits = new ArrayList<>();
    for (InputSplit split : format(job).getSplits(new JobContextImpl(job, Attempts.jobOf(job)))) {
      splits.add(PackedSplit.of(split, split.getLocations()));
    }
    return splits;
  }

  @Override
  public RecordCursor<Tuple2<K, V>> open(Writable packed, TaskAttemptContext attempt)
      throws IOException, InterruptedException {
    InputSplit split = (InputSplit) packed;
    RecordReader<K, V> reader = format(attempt.getJobConf()).createRecordReader(split, attempt);
    try {
      reader.initialize(split, attempt);
    } catch (IOException | RuntimeException e) {
      // Closing may fail too, since the reader is half made. That failure is suppressed.
      try (reader) {
        throw e;
      }
    }
    return new Cursor<>(split.getLength(), reader, attempt.getJobConf());
  }

  @SuppressWarnings("unchecked") // The API's signatures tie the format to K and V.
  private InputFormat<K, V> format(JobConf job) {
    return (InputFormat<K, V>) ReflectionUtils.newInstance(formatClass, job);
  }

  private static final class Cursor<K, V> implements RecordCursor<Tuple2<K, V>> {
    private final long length;
    private final RecordReader<K, V> reader;
    private final Copier<K> keys;
    private final Copier<V> values;
    private @Nullable Tuple2<K, V> pair;

    Cursor(long length, RecordReader<K, V> reader, JobConf job) {
      this.length = length;
      this.reader = reader;
      keys = new Copier<>(job);
      values = new Copier<>(job);
    }

    @Override
    public boolean advance() throws IOException {
      try {
        if (!reader.nextKeyValue()) {
          return false;
        }
        pair =
            new Tuple2<>(keys.copy(reader.getCurrentKey()), values.copy(reader.getCurrentValue()));
        return true;
      } catch (InterruptedException e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
    }

    @Override
    public Tuple2<K, V> current() {
      return Objects.requireNonNull(pair);
    }

    @Override
    public long offset() {
      try {
        return (long) (length * (double) reader.getProgress());
      } catch (IOException | InterruptedException e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
