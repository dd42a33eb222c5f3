package dev.firesteel.core.data.memory;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * What a class's instances occupy, and which of their references may be followed.
 *
 * @param opaque whether it also has references that the JDK does not let us read
 */
record ObjectLayout(long bytes, List<Field> references, boolean opaque) {
  // HotSpot compresses references in heaps below 32 GiB.
  static final int REFERENCE = Runtime.getRuntime().maxMemory() < (32L << 30) ? 4 : 8;

  private static final int HEADER = 12;
  private static final int ARRAY_HEADER = 16;
  private static final ClassValue<ObjectLayout> SHAPES =
      new ClassValue<>() {
        @Override
        protected ObjectLayout computeValue(Class<?> type) {
          return inspect(type);
        }
      };

  static ObjectLayout of(Class<?> type) {
    return SHAPES.get(type);
  }

  static long ofArray(Class<?> component, long length) {
    return align(ARRAY_HEADER + length * width(component));
  }

  private static ObjectLayout inspect(Class<?> type) {
    long bytes = HEADER;
    List<Field> references = new ArrayList<>();
    boolean opaque = false;
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : fieldsOf(level)) {
        if (Modifier.isStatic(field.getModifiers())) {
          continue;
        }
        bytes += width(field.getType());
        if (field.getType().isPrimitive()) {
          continue;
        }
        // The JDK's fields are left alone even where they are opened, so that no flag changes a
        // size.
        if (!level.getName().startsWith("java.") && field.trySetAccessible()) {
          references.add(field);
        } else {
          opaque = true;
        }
      }
    }
    return new ObjectLayout(align(bytes), List.copyOf(references), opaque);
  }

  private static Field[] fieldsOf(Class<?> type) {
    try {
      return type.getDeclaredFields();
    } catch (NoClassDefFoundError fieldOfAbsentType) {
      return new Field[0];
    }
  }

  private static int width(Class<?> type) {
    if (!type.isPrimitive()) {
      return REFERENCE;
    }
    if (type == long.class || type == double.class) {
      return 8;
    }
    if (type == int.class || type == float.class) {
      return 4;
    }
    return type == short.class || type == char.class ? 2 : 1;
  }

  private static long align(long bytes) {
    return (bytes + 7) & ~7L;
  }
}
