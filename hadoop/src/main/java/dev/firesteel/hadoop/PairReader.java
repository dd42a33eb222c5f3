package dev.firesteel.hadoop;

import java.io.Closeable;
import java.io.IOException;

/** What the two generations of RecordReader have in common. */
interface PairReader<K, V> extends Closeable {
  boolean next() throws IOException, InterruptedException;

  K key() throws IOException, InterruptedException;

  V value() throws IOException, InterruptedException;

  /** Whether the next record may be read into this one's key. */
  boolean mayRefillKey();

  boolean mayRefillValue();

  /** An estimate, from the split's length and the reader's progress. */
  long bytesRead() throws IOException, InterruptedException;
}
