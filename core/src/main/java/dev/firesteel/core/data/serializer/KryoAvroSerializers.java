package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * Speeds up the two classes that every {@code GenericRecord} holds, whose hooks would otherwise run
 * for each record. Avro is the program's library, so this goes by names.
 */
final class KryoAvroSerializers {
  private KryoAvroSerializers() {}

  /** Null for any other class. */
  static @Nullable Serializer<?> of(Class<?> type, UserClasses classes) {
    if (type.getName().equals("org.apache.avro.util.Utf8")) {
      return new Texts(type);
    }
    return isSchema(type) ? new Schemas(classes) : null;
  }

  private static boolean isSchema(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && ClassUtils.getAllSuperclasses(type).stream()
            .anyMatch(base -> base.getName().equals("org.apache.avro.Schema"));
  }

  /** Prints and parses each schema once. */
  private static final class Schemas extends Serializer<Serializable> {
    private static final int REMEMBERED = 256;

    private final UserClasses classes;
    private final Map<Object, byte[]> printed = new IdentityHashMap<>();
    private final Map<ByteBuffer, Serializable> parsed = new HashMap<>();

    Schemas(UserClasses classes) {
      this.classes = classes;
    }

    @Override
    public void write(Kryo kryo, Output output, Serializable schema) {
      if (printed.size() > REMEMBERED) {
        printed.clear();
      }
      byte[] bytes =
          printed.computeIfAbsent(schema, unknown -> SerializationUtils.serialize(schema));
      output.writeVarInt(bytes.length, true);
      output.writeBytes(bytes);
    }

    @Override
    public Serializable read(Kryo kryo, Input input, Class<? extends Serializable> type) {
      if (parsed.size() > REMEMBERED) {
        parsed.clear();
      }
      ByteBuffer bytes = ByteBuffer.wrap(input.readBytes(input.readVarInt(true)));
      return parsed.computeIfAbsent(bytes, unknown -> parse(bytes.array()));
    }

    private Serializable parse(byte[] bytes) {
      try (ObjectInputStream in = new UserObjectInput(classes, new ByteArrayInputStream(bytes))) {
        return (Serializable) in.readObject();
      } catch (IOException | ClassNotFoundException e) {
        throw new KryoException(e);
      }
    }
  }

  /** Leaves out what a {@code Utf8} caches, and the rest of its buffer. */
  private static final class Texts extends Serializer<Object> {
    private final Method bytes;
    private final Method length;
    private final Constructor<?> constructor;

    Texts(Class<?> type) {
      try {
        bytes = type.getMethod("getBytes");
        length = type.getMethod("getByteLength");
        constructor = type.getConstructor(byte[].class);
      } catch (NoSuchMethodException e) {
        throw new KryoException(e);
      }
    }

    @Override
    public void write(Kryo kryo, Output output, Object text) {
      try {
        int count = (Integer) length.invoke(text);
        output.writeVarInt(count, true);
        output.writeBytes((byte[]) bytes.invoke(text), 0, count);
      } catch (ReflectiveOperationException e) {
        throw new KryoException(e);
      }
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
      try {
        return constructor.newInstance((Object) input.readBytes(input.readVarInt(true)));
      } catch (ReflectiveOperationException e) {
        throw new KryoException(e);
      }
    }
  }
}
