package dev.firesteel.core.data.keys;

import org.jspecify.annotations.Nullable;
import scala.Product;

/** A 64-bit hash that looks at the whole of a number, a string or a tuple. */
final class KeyFingerprint {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private KeyFingerprint() {}

  static long of(@Nullable Object key) {
    if (key instanceof Long number) {
      return mix(0, number);
    }
    if (key instanceof Double number) {
      return mix(0, Double.doubleToLongBits(number));
    }
    if (key instanceof String text) {
      return ofText(text);
    }
    if (key != null && KeyShape.of(key.getClass()) == KeyShape.TUPLE) {
      return ofTuple((Product) key);
    }
    return mix(0, Keys.hash(key));
  }

  private static long ofText(String text) {
    long hash = text.length();
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return hash;
  }

  private static long ofTuple(Product tuple) {
    long hash = tuple.productArity();
    for (int i = 0; i < tuple.productArity(); i++) {
      hash = mix(hash, ofElement(tuple.productElement(i)));
    }
    return hash;
  }

  /** In a tuple a fraction equals the whole number of the same value, whatever their classes. */
  private static long ofElement(@Nullable Object element) {
    if (element instanceof Double || element instanceof Float) {
      double value = ((Number) element).doubleValue();
      return mix(0, (long) value == value ? (long) value : Double.doubleToLongBits(value));
    }
    return of(element);
  }

  private static long mix(long hash, long value) {
    long mixed = (hash * 31 + value) * GOLDEN_RATIO;
    return mixed ^ (mixed >>> 32);
  }
}
