package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Writes the fields that are not transient, by plain reflection. It stands in where Kryo's {@code
 * FieldSerializer} fails: that one opens even the transient fields of a base class such as {@code
 * AbstractList}, and generates code that cannot reach a base class that is not public.
 */
final class KryoFieldsSerializer extends Serializer<Object> {
  private final List<Field> fields = new ArrayList<>();

  KryoFieldsSerializer(Class<?> type) {
    for (Field field : ClassLayout.instanceFields(type)) {
      if (!Modifier.isTransient(field.getModifiers())) {
        field.setAccessible(true);
        fields.add(field);
      }
    }
  }

  /** Whether it can carry the class whole, and Kryo's own choice would not. */
  static boolean isNeededFor(Class<?> type) {
    // Kryo would make an empty collection and add to it, which fails or loses its other fields.
    boolean collection =
        Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    boolean needed = collection;
    for (Field field : ClassLayout.instanceFields(type)) {
      Class<?> owner = field.getDeclaringClass();
      boolean written = !Modifier.isTransient(field.getModifiers());
      if (Reflection.isJdks(owner)) {
        if (written || !Modifier.isAbstract(owner.getModifiers())) {
          return false;
        }
        needed = true;
      } else if (collection && !written) {
        // That may be where its elements are.
        return false;
      }
      needed |=
          Modifier.isPublic(type.getModifiers() & field.getModifiers())
              && !Modifier.isPublic(owner.getModifiers());
    }
    return needed && !Reflection.isJdks(type) && !Enum.class.isAssignableFrom(type);
  }

  @Override
  public void write(Kryo kryo, Output output, Object object) {
    try {
      for (Field field : fields) {
        kryo.writeClassAndObject(output, field.get(object));
      }
    } catch (IllegalAccessException e) {
      throw new KryoException(e);
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    Object object = kryo.newInstance(type);
    kryo.reference(object);
    try {
      for (Field field : fields) {
        field.set(object, kryo.readClassAndObject(input));
      }
    } catch (IllegalAccessException e) {
      throw new KryoException(e);
    }
    return object;
  }
}
