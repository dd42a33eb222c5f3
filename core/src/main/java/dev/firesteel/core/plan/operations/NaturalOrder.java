package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.keys.Keys;
import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The order of {@link Comparable} records, with a clear error for the others. */
record NaturalOrder<T>() implements Comparator<T>, Serializable {
  /** Operations take a null comparator to mean the natural order. */
  static <T> Comparator<T> unless(@Nullable Comparator<T> given) {
    return given == null ? new NaturalOrder<>() : given;
  }

  @Override
  public int compare(T left, T right) {
    return Keys.compare(left, right);
  }
}
