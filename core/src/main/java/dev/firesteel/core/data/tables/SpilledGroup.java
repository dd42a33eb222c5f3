package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.Unmeasured;
import dev.firesteel.core.data.serializer.RecordSequence;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of one key, too many for memory: an unmodifiable list that reads them from a file. */
final class SpilledGroup extends AbstractList<Object>
    implements RecordSequence<Object>, Unmeasured {
  private static final long serialVersionUID = 1L;

  private final transient LoadedChunks chunks;

  SpilledGroup(LoadedChunks chunks) {
    this.chunks = chunks;
  }

  @Override
  public int size() {
    return (int) Math.min(chunks.size(), Integer.MAX_VALUE);
  }

  @Override
  public @Nullable Object get(int index) {
    return chunks.get(Objects.checkIndex(index, chunks.size()));
  }

  @Override
  public ListIterator<Object> listIterator(int index) {
    chunks.beginPass();
    return super.listIterator(index);
  }

  /** Goes on past the largest index of a list. */
  @Override
  public Iterator<Object> iterator() {
    chunks.beginPass();
    return new Iterator<>() {
      private long index;

      @Override
      public boolean hasNext() {
        return index < chunks.size();
      }

      @Override
      public @Nullable Object next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return chunks.get(index++);
      }
    };
  }

  private Object writeReplace() {
    return RecordSequence.serialForm(this);
  }
}
