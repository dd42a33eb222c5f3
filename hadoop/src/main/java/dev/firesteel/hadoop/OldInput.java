package dev.firesteel.hadoop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.util.ReflectionUtils;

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
  public PairReader<K, V> open(Writable packed, Attempt attempt) throws IOException {
    JobConf job = attempt.getJobConf();
    InputSplit split = (InputSplit) packed;
    return new Reader<>(
        format(job).getRecordReader(split, job, attempt.reporter()), split.getLength());
  }

  @SuppressWarnings("unchecked") // The API's signatures tie the format to K and V.
  private InputFormat<K, V> format(JobConf job) {
    return (InputFormat<K, V>) ReflectionUtils.newInstance(formatClass, job);
  }

  /** Asks for new objects each time. The rare reader hands out the same ones all the same. */
  static final class Reader<K, V> implements PairReader<K, V> {
    private final RecordReader<K, V> reader;
    private final long length;
    private K key;
    private V value;

    Reader(RecordReader<K, V> reader, long length) {
      this.reader = reader;
      this.length = length;
      key = reader.createKey();
      value = reader.createValue();
    }

    @Override
    public boolean next() throws IOException {
      key = reader.createKey();
      value = reader.createValue();
      return reader.next(key, value);
    }

    @Override
    public K key() {
      return key;
    }

    @Override
    public V value() {
      return value;
    }

    @Override
    public boolean mayRefillKey() {
      return key == reader.createKey();
    }

    @Override
    public boolean mayRefillValue() {
      return value == reader.createValue();
    }

    @Override
    public long bytesRead() throws IOException {
      return (long) (length * (double) reader.getProgress());
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
