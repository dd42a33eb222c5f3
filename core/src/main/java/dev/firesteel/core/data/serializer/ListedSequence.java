package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.InputStream;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A sequence in memory, such as one that has been read back. */
final class ListedSequence<T extends @Nullable Object> extends AbstractList<T>
    implements RecordSequence<T>, RandomAccess {
  private static final long serialVersionUID = 1;

  private final List<T> elements;

  ListedSequence(List<T> elements) {
    this.elements = elements;
  }

  static SequenceBuilder builder() {
    List<@Nullable Object> elements = new ArrayList<>();
    return new SequenceBuilder() {
      @Override
      public void add(@Nullable Object element) {
        elements.add(element);
      }

      @Override
      public Iterable<Object> build() {
        return new ListedSequence<>(elements);
      }
    };
  }

  /** Reads every record up to the end of a stream. */
  static ListedSequence<?> readFrom(Codecs codecs, InputStream source) throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    RecordReader reader = new RecordReader(codecs, source);
    while (reader.hasNext()) {
      elements.add(reader.read());
    }
    return new ListedSequence<>(elements);
  }

  @Override
  public T get(int index) {
    return elements.get(index);
  }

  @Override
  public int size() {
    return elements.size();
  }

  private Object writeReplace() {
    return RecordSequence.serialForm(this);
  }
}
