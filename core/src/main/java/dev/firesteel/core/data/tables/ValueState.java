package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.serializer.RecordUse;
import dev.firesteel.core.data.serializer.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** What the engine has to know of a value's state before it lets a copy stand in for the value. */
final class ValueState {
  private static final int MOST_DEPTH = 8;

  private static final ClassValue<Fields> FIELDS =
      new ClassValue<>() {
        @Override
        protected Fields computeValue(Class<?> type) {
          return Fields.of(type);
        }
      };

  private ValueState() {}

  /**
   * @param fixed whether the object itself cannot change, whatever its references lead to
   * @param transients its fields that serialization skips
   */
  private record Fields(boolean fixed, List<Field> references, List<Field> transients) {
    static Fields of(Class<?> type) {
      List<Field> references = new ArrayList<>();
      List<Field> transients = new ArrayList<>();
      if (isValueClass(type)) {
        return new Fields(true, references, transients);
      }
      boolean fixed = !type.isArray();
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          int modifiers = field.getModifiers();
          if (Modifier.isStatic(modifiers)) {
            continue;
          }
          boolean visible = field.trySetAccessible();
          fixed &= visible && Modifier.isFinal(modifiers);
          // The JDK's classes write their transient fields themselves.
          if (visible && Modifier.isTransient(modifiers) && owner.getClassLoader() != null) {
            transients.add(field);
          } else if (visible && !field.getType().isPrimitive()) {
            references.add(field);
          }
        }
      }
      return new Fields(fixed && transients.isEmpty(), references, transients);
    }

    private static boolean isValueClass(Class<?> type) {
      return type == String.class
          || ClassUtils.isPrimitiveWrapper(type)
          || Enum.class.isAssignableFrom(type)
          || type == BigDecimal.class
          || type == BigInteger.class
          || type == UUID.class
          || type.getPackageName().equals("java.time");
    }
  }

  /** True only if nothing in the value can be changed. */
  static boolean isImmutable(@Nullable Object value) {
    return isImmutable(value, 0);
  }

  private static boolean isImmutable(@Nullable Object value, int depth) {
    if (value == null || value instanceof String) {
      return true;
    }
    Fields fields = FIELDS.get(value.getClass());
    if (!fields.fixed() || depth == MOST_DEPTH) {
      return false;
    }
    for (Field field : fields.references()) {
      if (!isImmutable(read(field, value), depth + 1)) {
        return false;
      }
    }
    return true;
  }

  /**
   * A number that changes when the values do, transient fields included.
   *
   * @return empty if they cannot be serialized
   */
  static OptionalLong digest(Iterable<?> values, RecordSerializer serializer) {
    CRC32C checksum = new CRC32C();
    RecordWriter writer =
        serializer.newWriter(
            new CheckedOutputStream(OutputStream.nullOutputStream(), checksum), RecordUse.ALONE);
    int transients = 0;
    try {
      for (Object value : values) {
        writer.write(value);
        transients = 31 * transients + transientsOf(value, 0);
      }
      writer.finish();
    } catch (IOException notSerializable) {
      return OptionalLong.empty();
    }
    return OptionalLong.of((long) transients << 32 | checksum.getValue());
  }

  /** Whether serializing the value and reading it back gives all that it holds. */
  static boolean survivesCopying(@Nullable Object value, RecordSerializer serializer) {
    try {
      Object copy = serializer.deserialize(serializer.serialize(value).open());
      return transientsOf(copy, 0) == transientsOf(value, 0);
    } catch (IOException notSerializable) {
      return false;
    }
  }

  private static int transientsOf(@Nullable Object value, int depth) {
    // A few levels are enough for a value in tuples, and cannot lead far into a graph.
    if (value == null || depth == MOST_DEPTH / 2) {
      return 0;
    }
    Fields fields = FIELDS.get(value.getClass());
    int hash = 0;
    for (Field field : fields.transients()) {
      Object held = read(field, value);
      boolean comparable = held == null || Fields.isValueClass(held.getClass());
      hash = 31 * hash + (comparable ? Objects.hashCode(held) : 1);
    }
    for (Field field : fields.references()) {
      hash = 31 * hash + transientsOf(read(field, value), depth + 1);
    }
    return hash;
  }

  private static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }
}
