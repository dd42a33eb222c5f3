package dev.firesteel.core.data.tables;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The boxed numbers that are kept as 64 bits. Two of one class are equal when their bits are. */
enum Primitive {
  LONG,
  INTEGER,
  DOUBLE;

  static @Nullable Primitive of(@Nullable Object value) {
    if (value instanceof Long) {
      return LONG;
    }
    if (value instanceof Integer) {
      return INTEGER;
    }
    return value instanceof Double ? DOUBLE : null;
  }

  /** The bits of a value for which {@link #of} is not null. */
  static long unbox(@Nullable Object value) {
    if (value instanceof Long number) {
      return number;
    }
    if (value instanceof Integer number) {
      return number;
    }
    return Double.doubleToLongBits((Double) Objects.requireNonNull(value));
  }

  Object box(long bits) {
    if (this == LONG) {
      return bits;
    }
    if (this == INTEGER) {
      return (int) bits;
    }
    return Double.longBitsToDouble(bits);
  }

  /** A number that sorts as the value does in its natural order. */
  long rank(long bits) {
    return this == DOUBLE ? bits ^ ((bits >> 63) >>> 1) : bits;
  }
}
