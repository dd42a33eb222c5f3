package dev.firesteel.core.data.serializer;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.util.Objects;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Carries one of Hadoop's Writables, which are not Serializable, as the bytes that it writes. */
final class WritableCodec implements Codec.Named {
  private final Constructor<?> constructor;
  private final WrittenFields fields;

  private WritableCodec(Constructor<?> constructor) {
    this.constructor = constructor;
    fields = new WrittenFields(constructor.getDeclaringClass());
  }

  /** Null if the class cannot be made without arguments. */
  static Codec.@Nullable Named of(Class<?> type) {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      return constructor.trySetAccessible() ? new WritableCodec(constructor) : null;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  @Override
  public String name() {
    return constructor.getDeclaringClass().getName();
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    PrimitiveArrayCodec.BYTES.write(encoder, bytesOf(value));
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    return from((byte[]) PrimitiveArrayCodec.BYTES.read(decoder));
  }

  @Override
  public boolean isImmutable() {
    return false;
  }

  /** What stands for a value in a Java stream. */
  Object serialForm(Object value) throws IOException {
    return new SerialForm(value.getClass(), bytesOf(value));
  }

  private byte[] bytesOf(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ((Writable) value).write(new DataOutputStream(bytes));
    fields.check(value, () -> from(bytes.toByteArray()));
    return bytes.toByteArray();
  }

  private Object from(byte[] bytes) throws IOException {
    if (constructor.getDeclaringClass() == NullWritable.class) {
      return NullWritable.get();
    }
    try {
      Writable value = (Writable) constructor.newInstance();
      value.readFields(new DataInputStream(new ByteArrayInputStream(bytes)));
      return value;
    } catch (ReflectiveOperationException e) {
      throw Reflection.unwrap(e);
    }
  }

  private record SerialForm(Class<?> type, byte[] bytes) implements Serializable {
    private Object readResolve() throws IOException {
      return ((WritableCodec) Objects.requireNonNull(of(type))).from(bytes);
    }
  }
}
