package dev.firesteel.core.data.io;

import java.io.Closeable;
import java.io.IOException;

/** The records that one split owns, in order. */
public interface RecordCursor<T> extends Closeable {
  /** Moves to the next record, and returns whether there is one. */
  boolean advance() throws IOException;

  /** The record that {@link #advance} moved to. */
  T current();

  /** How far into the file's content the records so far reach. */
  long offset();
}
