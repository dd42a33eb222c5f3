package dev.firesteel.core.keyed;

import dev.firesteel.core.serializer.RecordSequence;
import java.util.AbstractSequentialList;
import java.util.Iterator;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of one key, read from a file each time that they are iterated: an unmodifiable list,
 * valid until its task ends.
 */
final class SpilledGroup extends AbstractSequentialList<Object> implements RecordSequence<Object> {
  private static final long serialVersionUID = 1L;

  private final transient RecordFile file;

  SpilledGroup(RecordFile file) {
    this.file = file;
  }

  @Override
  public int size() {
    return (int) Math.min(file.records(), Integer.MAX_VALUE);
  }

  @Override
  public Iterator<Object> iterator() {
    return file.read();
  }

  @Override
  public ListIterator<Object> listIterator(int index) {
    Objects.checkIndex(index, size() + 1L);
    return new Cursor(index);
  }

  private Object writeReplace() {
    return RecordSequence.serialForm(this);
  }

  /** A file is read only forwards, so each step back starts again from its beginning. */
  private final class Cursor implements ListIterator<Object> {
    private int index;
    private @Nullable Iterator<Object> ahead;

    Cursor(int index) {
      this.index = index;
    }

    private Iterator<Object> valuesFrom(int start) {
      Iterator<Object> values = file.read();
      for (int skipped = 0; skipped < start; skipped++) {
        values.next();
      }
      return values;
    }

    @Override
    public boolean hasNext() {
      return index < size();
    }

    @Override
    public Object next() {
      if (ahead == null) {
        ahead = valuesFrom(index);
      }
      Object value = ahead.next();
      index++;
      return value;
    }

    @Override
    public boolean hasPrevious() {
      return index > 0;
    }

    @Override
    public Object previous() {
      if (index == 0) {
        throw new NoSuchElementException();
      }
      ahead = null;
      return valuesFrom(--index).next();
    }

    @Override
    public int nextIndex() {
      return index;
    }

    @Override
    public int previousIndex() {
      return index - 1;
    }

    @Override
    public void remove() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void set(Object value) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void add(Object value) {
      throw new UnsupportedOperationException();
    }
  }
}
