package dev.firesteel.core.data.serializer;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An engine-owned run of records, such as a key's grouped values. Wherever it sits in a record, it
 * is written element by element, each as a record of its own, so it may exceed memory and hold what
 * only Kryo carries. It is read back as an unmodifiable list, in memory unless the reader has a
 * {@link SequenceBuilder}, that is again a {@code RecordSequence}. It must be fit to iterate more
 * than once.
 */
public interface RecordSequence<T extends @Nullable Object> extends Iterable<T>, Serializable {
  /** An unmodifiable copy that is a sequence, for records that must travel inside a closure. */
  static <T extends @Nullable Object> List<T> copyOf(List<T> records) {
    return new ListedSequence<>(new ArrayList<>(records));
  }

  /** What each implementation's {@code writeReplace} returns, for any Java stream to carry it. */
  static Object serialForm(RecordSequence<?> sequence) {
    return new SequenceSerialForm(sequence);
  }
}
