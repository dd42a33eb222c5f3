package org.apache.spark.api.java;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value that may be missing, as in the rows of an outer join. Unlike {@link java.util.Optional},
 * it is serializable. It answers to both the JDK's method names and Guava's.
 */
public final class Optional<T> implements Serializable {
  /** Spark's, so that each engine reads the other's object files. */
  private static final long serialVersionUID = 7631085229646509440L;

  private static final Optional<?> EMPTY = new Optional<>(null);

  private final @Nullable T value;

  private Optional(@Nullable T value) {
    this.value = value;
  }

  /** Returns the missing value. */
  @SuppressWarnings("unchecked")
  public static <T> Optional<T> empty() {
    return (Optional<T>) EMPTY;
  }

  /** Wraps a value that is not null. */
  public static <T> Optional<T> of(T value) {
    return new Optional<>(Objects.requireNonNull(value, "Optional.of(null): use ofNullable"));
  }

  /** Wraps a value, taking null to mean that it is missing. */
  public static <T> Optional<T> ofNullable(@Nullable T value) {
    return value == null ? empty() : new Optional<>(value);
  }

  /** The same as {@link #empty}. */
  public static <T> Optional<T> absent() {
    return empty();
  }

  /** The same as {@link #ofNullable}. */
  public static <T> Optional<T> fromNullable(@Nullable T value) {
    return ofNullable(value);
  }

  /** Tells whether there is a value. */
  public boolean isPresent() {
    return value != null;
  }

  /**
   * Returns the value.
   *
   * @throws NullPointerException if it is missing
   */
  public T get() {
    return Objects.requireNonNull(value, "This Optional is empty: check isPresent, or use orElse");
  }

  /** Returns the value, or {@code other} if it is missing. */
  public T orElse(T other) {
    return value == null ? other : value;
  }

  /** The same as {@link #orElse}. */
  public T or(T other) {
    return orElse(other);
  }

  /** Returns the value, or null if it is missing. */
  public @Nullable T orNull() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Optional<?> that && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return value == null ? "Optional.empty" : "Optional[" + value + "]";
  }
}
