package dev.firesteel.rpc;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.net.ProtocolException;
import org.jspecify.annotations.Nullable;

/**
 * A record's components, in order. The record is looked at on first use, which keeps start-up cheap
 * and lets a type contain itself. Plain reflection is used because it has no cost of linking.
 */
final class RecordCodec implements MessageCodec {
  private final Class<?> type;
  private volatile @Nullable Shape shape;

  private record Shape(Field[] fields, MessageCodec[] codecs, Constructor<?> constructor) {}

  RecordCodec(Class<?> type) {
    this.type = type;
  }

  @Override
  public void write(Object value, WireOutput out) {
    Shape known = shape();
    out.enterRecord();
    if (known.fields.length == 0) {
      out.writeNumber(0);
    }
    for (int i = 0; i < known.fields.length; i++) {
      Object component = componentOf(value, known.fields[i]);
      if (component == null) {
        throw new IllegalArgumentException(
            type.getSimpleName()
                + "."
                + known.fields[i].getName()
                + " is null. Use Optional for what may be absent.");
      }
      known.codecs[i].write(component, out);
    }
    out.leaveRecord();
  }

  @Override
  public Object read(WireInput in) throws ProtocolException {
    Shape known = shape();
    in.enterRecord();
    Object[] components = new Object[known.codecs.length];
    if (components.length == 0) {
      in.readNumber(0, 0);
    }
    for (int i = 0; i < components.length; i++) {
      components[i] = known.codecs[i].read(in);
    }
    in.leaveRecord();
    try {
      return known.constructor.newInstance(components);
    } catch (InvocationTargetException e) {
      throw new ProtocolException("A " + type.getSimpleName() + " is not valid: " + e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static @Nullable Object componentOf(Object record, Field field) {
    try {
      return field.get(record);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private Shape shape() {
    Shape known = shape;
    if (known == null) {
      known = derive();
      shape = known;
    }
    return known;
  }

  private Shape derive() {
    RecordComponent[] components = type.getRecordComponents();
    Field[] fields = new Field[components.length];
    MessageCodec[] codecs = new MessageCodec[components.length];
    Class<?>[] parameters = new Class<?>[components.length];
    try {
      for (int i = 0; i < components.length; i++) {
        fields[i] = type.getDeclaredField(components[i].getName());
        fields[i].setAccessible(true);
        codecs[i] = MessageCodecs.of(components[i].getGenericType());
        parameters[i] = components[i].getType();
      }
      Constructor<?> constructor = type.getDeclaredConstructor(parameters);
      constructor.setAccessible(true);
      return new Shape(fields, codecs, constructor);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
