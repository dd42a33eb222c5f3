package dev.firesteel.core.data.serializer;

import org.jspecify.annotations.Nullable;

/** Takes the elements of one {@link RecordSequence} as they are read, and may keep them on disk. */
public interface SequenceBuilder {
  void add(@Nullable Object element);

  /** An unmodifiable list that is again a sequence. */
  Iterable<Object> build();
}
