package dev.firesteel.core.data.serializer;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Iterator;

/** The kinds of class that programs put in records. */
final class Samples {
  private Samples() {}

  enum Color {
    RED,
    GREEN {
      @Override
      public String toString() {
        return "green";
      }
    }
  }

  record Row(
      String name,
      long id,
      Object extra,
      boolean flag,
      char letter,
      float share,
      byte tiny,
      short small,
      int count,
      double total)
      implements Serializable {}

  record Holder(Object held) implements Serializable {}

  static class PlainBase {
    String origin = "base";
  }

  static class Cell extends PlainBase implements Serializable {
    Object left;
    Object right;
    transient int scratch = 7;
    private final int number;

    Cell(int number) {
      this.number = number;
      origin = "subclass";
    }
  }

  static final class WideCell extends Cell {
    private final double number;
    final boolean flag;
    final char letter;
    final byte tiny;
    final short small;
    final float share;
    final long id;
    final CharSequence text;

    WideCell(long seed) {
      super((int) seed);
      number = seed / 3.0;
      flag = seed % 2 == 0;
      letter = (char) seed;
      tiny = (byte) seed;
      small = (short) seed;
      share = seed / 7f;
      id = seed;
      text = "t" + seed;
    }
  }

  static final class Hooked implements Serializable {
    transient Object held;

    Hooked(Object held) {
      this.held = held;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeObject(held);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      held = in.readObject();
    }
  }

  public static final class External implements Externalizable {
    int value;

    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeInt(value);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      value = in.readInt() + 1;
    }
  }

  /** Neither serializable nor constructible without arguments. */
  static final class Point {
    final int x;
    Object held;

    Point(int x) {
      this.x = x;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Point point && point.x == x;
    }

    @Override
    public int hashCode() {
      return x;
    }
  }

  static final class Sequence<T> implements RecordSequence<T> {
    private final transient Iterable<T> elements;

    Sequence(Iterable<T> elements) {
      this.elements = elements;
    }

    @Override
    public Iterator<T> iterator() {
      return elements.iterator();
    }

    private Object writeReplace() {
      return RecordSequence.serialForm(this);
    }
  }
}
