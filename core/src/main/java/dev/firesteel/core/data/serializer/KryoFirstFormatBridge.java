package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads what {@link KryoJavaBridge} wrote in version 1 of the format: parts first, then the rest.
 */
final class KryoFirstFormatBridge extends Serializer<Object> {
  private final UserClasses classes;

  KryoFirstFormatBridge(UserClasses classes) {
    this.classes = classes;
  }

  @Override
  public void write(Kryo kryo, Output output, Object object) {
    throw new UnsupportedOperationException("Version 1 is only read");
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    List<?> delegated = kryo.readObject(input, ArrayList.class);
    InputStream bytes = new ByteArrayInputStream(input.readBytes(input.readVarInt(true)));
    try (ObjectInputStream in = new PartsInput(classes, bytes, delegated)) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new KryoException(e);
    }
  }

  private static final class PartsInput extends UserObjectInput {
    private final List<?> delegated;

    PartsInput(UserClasses classes, InputStream source, List<?> delegated) throws IOException {
      super(classes, source);
      this.delegated = delegated;
      enableResolveObject(true);
    }

    @Override
    protected Object resolveObject(Object object) {
      return object instanceof KryoJavaBridge.Delegated place
          ? delegated.get(place.index())
          : object;
    }
  }
}
