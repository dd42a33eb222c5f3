package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries users' records and classes without hooks. It starts with reflection, which costs nothing
 * to set up, and moves to {@link FieldHandles} once the class has proved common. The bytes are the
 * same either way.
 */
final class ObjectCodec implements Codec.Named {
  static final int USES_BEFORE_SPECIALISING = 20_000;

  /** A method handle takes a limited number of arguments. */
  private static final int MOST_SPECIALISED_FIELDS = 100;

  private final ClassLayout layout;
  private final int shape;
  private final boolean immutable;

  // Threads race on these four. A lost count only delays, and a handle is safe to publish anyhow.
  private int writes;
  private int reads;
  private @Nullable MethodHandle writer;
  private @Nullable MethodHandle reader;

  ObjectCodec(ClassLayout layout) {
    this.layout = layout;
    this.shape = layout.shape();
    this.immutable = layout.hasOnlyFinalWrittenFields();
  }

  @Override
  public String name() {
    return layout.type().getName();
  }

  @Override
  public int shape() {
    return shape;
  }

  @Override
  public boolean isImmutable() {
    return immutable;
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    MethodHandle specialised = writer;
    try {
      if (specialised != null) {
        specialised.invokeExact(encoder, value);
      } else {
        writeByReflection(encoder, value);
      }
    } catch (Throwable e) {
      throw Reflection.unwrap(e);
    }
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    MethodHandle specialised = reader;
    try {
      return specialised != null
          ? (Object) specialised.invokeExact(decoder)
          : readByReflection(decoder);
    } catch (Throwable e) {
      throw Reflection.unwrap(e);
    }
  }

  private void writeByReflection(Encoder encoder, Object value)
      throws IOException, ReflectiveOperationException {
    if (isDue(++writes)) {
      writer = FieldHandles.writer(layout);
    }
    for (Field field : layout.fields()) {
      Class<?> type = field.getType();
      if (!type.isPrimitive()) {
        encoder.writeValue(field.get(value));
      } else if (type == double.class) {
        encoder.sink.writeDouble(field.getDouble(value));
      } else if (type == float.class) {
        encoder.sink.writeFloat(field.getFloat(value));
      } else if (type == boolean.class) {
        encoder.sink.writeLong(field.getBoolean(value) ? 1 : 0);
      } else {
        encoder.sink.writeLong(field.getLong(value));
      }
    }
  }

  private Object readByReflection(Decoder decoder)
      throws IOException, ReflectiveOperationException {
    if (isDue(++reads)) {
      reader = FieldHandles.reader(layout);
    }
    List<Field> fields = layout.fields();
    if (layout.type().isRecord()) {
      Object[] arguments = new Object[fields.size()];
      for (int i = 0; i < arguments.length; i++) {
        arguments[layout.parameterOfField()[i]] = readField(decoder, fields.get(i).getType());
      }
      return layout.constructor().newInstance(arguments);
    }
    Object value = layout.constructor().newInstance();
    for (Field field : fields) {
      field.set(value, readField(decoder, field.getType()));
    }
    return value;
  }

  private boolean isDue(int uses) {
    return uses == USES_BEFORE_SPECIALISING && layout.fields().size() <= MOST_SPECIALISED_FIELDS;
  }

  private static @Nullable Object readField(Decoder decoder, Class<?> type) throws IOException {
    if (!type.isPrimitive()) {
      return decoder.readValue();
    }
    ByteSource source = decoder.source;
    return switch (type.getName()) {
      case "double" -> Double.valueOf(source.readDouble());
      case "float" -> Float.valueOf(source.readFloat());
      case "boolean" -> Boolean.valueOf(source.readLong() != 0);
      case "byte" -> Byte.valueOf((byte) source.readLong());
      case "char" -> Character.valueOf((char) source.readLong());
      case "short" -> Short.valueOf((short) source.readLong());
      case "int" -> Integer.valueOf((int) source.readLong());
      default -> Long.valueOf(source.readLong());
    };
  }
}
