package dev.firesteel.hadoop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileRecordReader;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** An InputFormat of the package {@code mapreduce}, whose reader refills objects of its own. */
record NewInput<K, V>(Class<?> formatClass) implements Input<K, V> {
  @Override
  public List<PackedSplit> splits(JobConf job) throws IOException, InterruptedException {
    List<PackedSplit> splits = new ArrayList<>();
    for (InputSplit split : format(job).getSplits(new JobContextImpl(job, Attempt.jobOf(job)))) {
      splits.add(PackedSplit.of(split, split.getLocations()));
    }
    return splits;
  }

  @Override
  public PairReader<K, V> open(Writable packed, Attempt attempt)
      throws IOException, InterruptedException {
    InputSplit split = (InputSplit) packed;
    RecordReader<K, V> reader = format(attempt.getJobConf()).createRecordReader(split, attempt);
    if (reader.getClass() == SequenceFileRecordReader.class) {
      PairReader<K, V> fresh = freshWritables((FileSplit) split, attempt);
      if (fresh != null) {
        return fresh;
      }
    }
    try {
      reader.initialize(split, attempt);
    } catch (IOException | RuntimeException e) {
      // Closing may fail too, since the reader is half made. That failure is suppressed.
      try (reader) {
        throw e;
      }
    }
    return new Reader<>(reader, split.getLength());
  }

  @SuppressWarnings("unchecked") // The API's signatures tie the format to K and V.
  private InputFormat<K, V> format(JobConf job) {
    return (InputFormat<K, V>) ReflectionUtils.newInstance(formatClass, job);
  }

  /** The other generation's reader finds the same records, and fills objects that it is given. */
  private @Nullable PairReader<K, V> freshWritables(FileSplit split, Attempt attempt)
      throws IOException {
    var reader =
        new org.apache.hadoop.mapred.SequenceFileRecordReader<K, V>(
            attempt.getJobConf(), new org.apache.hadoop.mapred.FileSplit(split));
    if (Writable.class.isAssignableFrom(reader.getKeyClass())
        && Writable.class.isAssignableFrom(reader.getValueClass())) {
      return new OldInput.Reader<>(reader, split.getLength());
    }
    reader.close();
    return null;
  }

  private record Reader<K, V>(RecordReader<K, V> reader, long length) implements PairReader<K, V> {
    @Override
    public boolean next() throws IOException, InterruptedException {
      return reader.nextKeyValue();
    }

    @Override
    public K key() throws IOException, InterruptedException {
      return reader.getCurrentKey();
    }

    @Override
    public V value() throws IOException, InterruptedException {
      return reader.getCurrentValue();
    }

    @Override
    public boolean mayRefillKey() {
      return true;
    }

    @Override
    public boolean mayRefillValue() {
      return true;
    }

    @Override
    public long bytesRead() throws IOException, InterruptedException {
      return (long) (length * (double) reader.getProgress());
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
