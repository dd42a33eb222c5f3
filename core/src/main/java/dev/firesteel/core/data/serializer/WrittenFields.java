package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.NotSerializableException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a Writable's methods carry each of its fields, the first time that the field holds
 * something. The rows of DBInputFormat usually leave those methods empty. Thread-safe.
 */
final class WrittenFields {
  private record Unproven(Field field, @Nullable Object blank) {}

  private final List<Unproven> unproven = new CopyOnWriteArrayList<>();

  WrittenFields(Class<?> type) {
    for (Class<?> owner = type;
        owner != null && !owner.getName().matches("(java|org\\.apache\\.hadoop)\\..*");
        owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
            && !field.getType().getName().startsWith("org.apache.hadoop.conf.")
            && field.trySetAccessible()) {
          unproven.add(new Unproven(field, Array.get(Array.newInstance(field.getType(), 1), 0)));
        }
      }
    }
  }

  void check(Object value, IOSupplier<Object> readBack) throws IOException {
    for (Unproven candidate : unproven) {
      if (isBlankIn(value, candidate)) {
        continue;
      }
      if (isBlankIn(readBack.get(), candidate)) {
        throw new NotSerializableException(
            value.getClass().getName()
                + ", whose write and readFields leave out the field `"
                + candidate.field().getName()
                + "`. Write that field too, make the class Serializable, or mark the field"
                + " transient if it may be lost.");
      }
      unproven.remove(candidate);
    }
  }

  private static boolean isBlankIn(Object value, Unproven candidate) throws IOException {
    try {
      return Objects.equals(candidate.blank(), candidate.field().get(value));
    } catch (IllegalAccessException e) {
      throw Reflection.unwrap(e);
    }
  }
}
