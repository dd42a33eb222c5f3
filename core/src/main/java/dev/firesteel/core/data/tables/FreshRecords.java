package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.serializer.RecordReader;

/**
 * An iterator whose records have just been decoded. The program has not seen them, so it cannot
 * tell whether they are unboxed, buffered or copied once more.
 */
public interface FreshRecords extends Foreseeable {
  /** What decodes them. */
  RecordReader reader();

  @Override
  default boolean hasNextAtHand() {
    return reader().hasNextAtHand();
  }
}
