package dev.firesteel.core.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Carries, by Java serialization, what Kryo cannot look into or would carry only in part: JDK
 * classes, their subclasses, and unusual collections. Users' objects inside go back to Kryo.
 */
final class KryoJavaBridge extends Serializer<Object> {
  private final UserClasses classes;

  /** Stands in the Java stream for an object that Kryo writes. */
  private record Delegated(int index) implements Serializable {}

  KryoJavaBridge(UserClasses classes) {
    this.classes = classes;
  }

  static boolean isNeededFor(Class<?> type) {
    if (!Serializable.class.isAssignableFrom(type)
        || Enum.class.isAssignableFrom(type)
        || ValueCodec.of(type) != null) {
      return false;
    }
    ContainerCodec container = ContainerCodec.of(type);
    if (container != null) {
      // Kryo would lose the access order.
      return container == ContainerCodec.LINKED_HASH_MAP;
    }
    return Collection.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || ClassLayout.instanceFields(type).stream()
            .anyMatch(field -> !isOpen(field.getDeclaringClass()));
  }

  @Override
  public void write(Kryo kryo, Output output, Object object) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    List<Object> delegated = new ArrayList<>();
    try (ObjectOutputStream out = new Splitting(bytes, delegated)) {
      out.writeObject(object);
    } catch (IOException e) {
      throw new KryoException(e);
    }
    kryo.writeObject(output, delegated);
    output.writeVarInt(bytes.size(), true);
    output.writeBytes(bytes.toByteArray());
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    List<?> delegated = kryo.readObject(input, ArrayList.class);
    InputStream bytes = new ByteArrayInputStream(input.readBytes(input.readVarInt(true)));
    try (ObjectInputStream in = new Joining(classes, bytes, delegated)) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new KryoException(e);
    }
  }

  private static boolean isOpen(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), Kryo.class.getModule());
  }

  private static final class Splitting extends ObjectOutputStream {
    private final List<Object> delegated;
    private final Map<Class<?>, Boolean> staysByClass = new HashMap<>();
    private boolean pastRoot;

    Splitting(OutputStream sink, List<Object> delegated) throws IOException {
      super(sink);
      this.delegated = delegated;
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object object) {
      if (!pastRoot || staysByClass.computeIfAbsent(object.getClass(), Splitting::stays)) {
        pastRoot = true;
        return object;
      }
      delegated.add(object);
      return new Delegated(delegated.size() - 1);
    }

    /** An object with hooks may be a replacement, which only the Java stream would turn back. */
    private static boolean stays(Class<?> type) {
      return Serializable.class.isAssignableFrom(type)
          && (type.isArray() || !isOpen(type) || ClassLayout.hasHooks(type));
    }
  }

  private static final class Joining extends UserObjectInput {
    private final List<?> delegated;

    Joining(UserClasses classes, InputStream source, List<?> delegated) throws IOException {
      super(classes, source);
      this.delegated = delegated;
      enableResolveObject(true);
    }

    @Override
    protected Object resolveObject(Object object) {
      return object instanceof Delegated place ? delegated.get(place.index()) : object;
    }
  }
}
