package dev.firesteel.core.data.tables;

import org.jspecify.annotations.Nullable;

/** Makes an operator's result from a key and its values on each side. */
@FunctionalInterface
interface GroupShape<T> {
  /** The array is reused afterwards. */
  T of(@Nullable Object key, Iterable<Object>[] sides);

  @SuppressWarnings("unchecked")
  static Iterable<Object>[] newSides(int count) {
    return (Iterable<Object>[]) new Iterable<?>[count];
  }
}
