package dev.firesteel.core.data.keys;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import scala.Product;

/**
 * Remembers which classes have been seen at which places in one task's keys, so that a key that is
 * built differently from all before it stands out, however rare. Only the places that could hold
 * something with an unstable hash are looked at.
 */
final class KeyVariants {
  private static final int MOST_DEPTH = 8;
  private static final int MOST_PARTS_PER_KEY = 256;
  private static final int MOST_VARIANTS = 256;
  private static final Field[] NO_FIELDS = {};

  private final boolean hashed;
  private final Place root = new Place();
  private int variantCount;
  private int partsLeft;

  /** A class of key with nothing inside to look at, and whose hash is beyond doubt. */
  private @Nullable Class<?> plainClass;

  /**
   * @param hashed true if {@link Keys#hash} places the keys, which puts users' own hash codes in
   *     doubt; false if a user's partitioner does, which puts enums and classes in doubt
   */
  KeyVariants(boolean hashed) {
    this.hashed = hashed;
  }

  boolean isWorthChecking(Object key) {
    if (key.getClass() == plainClass) {
      return false;
    }
    if (isPlain(key.getClass())) {
      plainClass = key.getClass();
      return false;
    }
    partsLeft = MOST_PARTS_PER_KEY;
    return visit(key, root, 0, false);
  }

  private boolean visit(@Nullable Object part, Place place, int depth, boolean insideOpaque) {
    if (part == null || depth > MOST_DEPTH || --partsLeft < 0) {
      return false;
    }
    Variant variant = variantAt(place, part.getClass());
    if (variant == null || variant.plain) {
      return false;
    }
    boolean opaque = insideOpaque || variant.shape == KeyShape.OPAQUE;
    boolean doubtful = hashed ? opaque : variant.shape == KeyShape.CONSTANT;
    boolean worthChecking = doubtful && variant.isDue(part);
    if (variant.shape == KeyShape.OPAQUE) {
      for (int i = 0; i < variant.fields.length; i++) {
        worthChecking |= visit(read(variant.fields[i], part), variant.place(i), depth + 1, true);
      }
    } else if (variant.shape == KeyShape.TUPLE) {
      Product tuple = (Product) part;
      for (int i = 0; i < tuple.productArity(); i++) {
        worthChecking |= visit(tuple.productElement(i), variant.place(i), depth + 1, opaque);
      }
    } else if (variant.shape != KeyShape.CONSTANT) {
      Iterable<?> elements =
          part instanceof Object[] array ? Arrays.asList(array) : variant.shape.parts(part);
      for (Object element : elements) {
        worthChecking |= visit(element, variant.place(0), depth + 1, opaque);
        if (partsLeft < 0) {
          break;
        }
      }
    }
    return worthChecking;
  }

  private @Nullable Variant variantAt(Place place, Class<?> type) {
    for (Variant variant = place.first; variant != null; variant = variant.next) {
      if (variant.type == type) {
        return variant;
      }
    }
    if (variantCount == MOST_VARIANTS) {
      return null;
    }
    variantCount++;
    place.first = new Variant(type, place.first);
    return place.first;
  }

  private static boolean isPlain(Class<?> type) {
    return type.isPrimitive()
        || type == String.class
        || type == Long.class
        || type == Integer.class
        || type == Double.class
        || type == Float.class
        || type == Short.class
        || type == Byte.class
        || type == Character.class
        || type == Boolean.class;
  }

  private static Field[] doubtfulFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        boolean travels = (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
        if (travels && !isPlain(field.getType()) && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    }
    return fields.toArray(NO_FIELDS);
  }

  private static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  /** Names the classes whose own hash codes make up the hash of a key. */
  static String namesOfOpaqueClasses(@Nullable Object key) {
    Set<String> names = new TreeSet<>();
    collectOpaqueClasses(key, names);
    return String.join(" or ", names);
  }

  private static void collectOpaqueClasses(@Nullable Object part, Set<String> names) {
    if (part == null || isPlain(part.getClass())) {
      return;
    }
    KeyShape shape = KeyShape.of(part.getClass());
    if (shape == KeyShape.OPAQUE) {
      names.add(part.getClass().getName());
    }
    for (Object inner : shape.parts(part)) {
      collectOpaqueClasses(inner, names);
    }
  }

  /** A field, a tuple's element, or all the elements of a collection. */
  private static final class Place {
    @Nullable Variant first;
  }

  /** One class at one place. */
  private static final class Variant {
    private static final int CONSTANTS_TOLD_APART = 8;

    final Class<?> type;
    final @Nullable Variant next;
    final KeyShape shape;
    final boolean plain;
    final Field[] fields;
    private Place[] places = {};
    private long sightings;
    private long nextDue = 1;
    private int constantsSeen;

    Variant(Class<?> type, @Nullable Variant next) {
      this.type = type;
      this.next = next;
      this.shape = KeyShape.of(type);
      this.plain = isPlain(type);
      this.fields = shape == KeyShape.OPAQUE && !plain ? doubtfulFields(type) : NO_FIELDS;
    }

    Place place(int index) {
      if (index == places.length) {
        places = Arrays.copyOf(places, index + 1);
        places[index] = new Place();
      }
      return places[index];
    }

    /** True for the first sighting and then ever more seldom, and for an enum's first constants. */
    boolean isDue(Object part) {
      if (part instanceof Enum<?> constant) {
        int before = constantsSeen;
        constantsSeen |= 1 << (constant.ordinal() % CONSTANTS_TOLD_APART);
        return constantsSeen != before;
      }
      if (++sightings < nextDue) {
        return false;
      }
      nextDue *= 16;
      return true;
    }
  }
}
