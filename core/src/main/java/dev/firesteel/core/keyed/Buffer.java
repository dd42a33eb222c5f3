package dev.firesteel.core.keyed;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of an operator that is in memory. It takes pairs from the operator's inputs, its sides,
 * and then gives results. At any moment, what it has not yet given can be spilled instead.
 */
interface Buffer<T> extends Iterator<T> {
  void add(int side, @Nullable Object key, @Nullable Object value);

  /** The estimated memory in use. Cheap enough to ask after every pair. */
  long bytes();

  /** Writes one run to each side, in the order in which runs are merged. This ends the buffer. */
  void spillTo(List<RecordFile> sides);
}
