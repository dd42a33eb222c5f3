package dev.firesteel.core.data.keys;

import java.util.Iterator;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.Tuple2;
import scala.runtime.BoxesRunTime;

/** The hash, equality and natural order of keys. */
public final class Keys {
  private Keys() {}

  /**
   * Returns the key's {@code hashCode}, except that enums and classes hash by name, also inside
   * tuples, collections and optionals, so that every JVM agrees.
   *
   * @throws dev.firesteel.core.data.task.PermanentFailure if the key is an array or holds one
   */
  public static int hash(@Nullable Object key) {
    if (key instanceof String text) {
      return text.hashCode();
    }
    if (key instanceof Long number) {
      return number.hashCode();
    }
    if (key instanceof Integer number) {
      return number;
    }
    if (key == null) {
      return 0;
    }
    return key.getClass() == Tuple2.class
        ? TupleHash.ofPair((Tuple2<?, ?>) key)
        : KeyShape.of(key.getClass()).stableHash(key);
  }

  /** Whether the key is of one of the commonest classes, which need no checks. */
  public static boolean isPlain(@Nullable Object key) {
    return key instanceof String || key instanceof Long || key instanceof Integer;
  }

  /** Whether the key's hash comes, in whole or in part, from a class's own {@code hashCode}. */
  public static boolean hasOwnHash(@Nullable Object key) {
    if (key == null || isPlain(key)) {
      return false;
    }
    if (key instanceof Tuple2<?, ?> pair && key.getClass() == Tuple2.class) {
      return hasOwnHash(pair._1()) || hasOwnHash(pair._2());
    }
    KeyShape shape = KeyShape.of(key.getClass());
    if (shape == KeyShape.OPAQUE) {
      return !ClassUtils.isPrimitiveWrapper(key.getClass());
    }
    for (Object part : shape.parts(key)) {
      if (hasOwnHash(part)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns a slower hash of 64 bits, which tells apart the numbers, strings and tuples whose hash
   * codes collide. Equal keys have equal fingerprints.
   */
  public static long fingerprint(@Nullable Object key) {
    return KeyFingerprint.of(key);
  }

  /**
   * Whether the keys are equal by their own {@code equals}, or would be if a NaN in a tuple
   * equalled itself.
   */
  public static boolean equal(@Nullable Object left, @Nullable Object right) {
    if (left == right) {
      return true;
    }
    return left != null && right != null && (left.equals(right) || haveEqualParts(left, right));
  }

  /** Compares keys in their natural order. */
  @SuppressWarnings("unchecked")
  public static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      throw new NullPointerException(
          "A null key has no place in the natural order. Filter such keys out, or sort with a comparator that accepts null.");
    }
    if (left instanceof Comparable<?> comparable) {
      return ((Comparable<Object>) comparable).compareTo(right);
    }
    throw new ClassCastException(
        left.getClass().getName()
            + " cannot be cast to java.lang.Comparable, so keys of this class have no natural order. Sort with a comparator.");
  }

  private static boolean haveEqualParts(Object left, Object right) {
    KeyShape shape = KeyShape.of(left.getClass());
    if (shape != KeyShape.of(right.getClass())) {
      return false;
    }
    return switch (shape) {
      case TUPLE -> haveEqualElements((Product) left, (Product) right);
      case LIST -> areEqualInOrder(shape.parts(left), shape.parts(right));
      case OPTIONAL ->
          left.getClass() == right.getClass()
              && areEqualInOrder(shape.parts(left), shape.parts(right));
      default -> false;
    };
  }

  private static boolean haveEqualElements(Product left, Product right) {
    if (!left.productPrefix().equals(right.productPrefix())) {
      return false;
    }
    for (int i = 0; i < left.productArity(); i++) {
      Object first = left.productElement(i);
      Object second = right.productElement(i);
      if (!BoxesRunTime.equals(first, second) && !equal(first, second)) {
        return false;
      }
    }
    return true;
  }

  private static boolean areEqualInOrder(Iterable<?> left, Iterable<?> right) {
    Iterator<?> others = right.iterator();
    for (Object part : left) {
      if (!others.hasNext() || !equal(part, others.next())) {
        return false;
      }
    }
    return !others.hasNext();
  }
}
