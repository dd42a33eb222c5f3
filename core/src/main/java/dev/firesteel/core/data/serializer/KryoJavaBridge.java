package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries, by Java serialization, what Kryo cannot look into or would carry only in part: classes
 * with hooks, the JDK's classes, their subclasses, and unusual collections. What such an object
 * holds goes back to Kryo, so it need not be Serializable, and may be shared or lead back to it.
 */
final class KryoJavaBridge extends Serializer<Object> {
  private final UserClasses classes;
  private final KryoReferences references;

  /**
   * Those of base classes that are not Serializable, which Kryo keeps and a Java stream does not.
   */
  private final List<Field> baseFields = new ArrayList<>();

  /**
   * Stands in the Java stream for an object that Kryo writes. Stored records hold its name.
   *
   * @param whole in the first one, the bridged object, which is how a reader gets at it unfinished
   */
  record Delegated(int index, @Nullable Object whole) implements Serializable {}

  KryoJavaBridge(UserClasses classes, KryoReferences references, Class<?> type) {
    this.classes = classes;
    this.references = references;
    for (Field field : ClassLayout.instanceFields(type)) {
      if (!Serializable.class.isAssignableFrom(field.getDeclaringClass())
          && !Modifier.isTransient(field.getModifiers())
          && isOpen(field.getDeclaringClass())
          && field.trySetAccessible()) {
        baseFields.add(field);
      }
    }
  }

  /** Whether Kryo's own serializers would fail on it, or would lose some of its fields. */
  static boolean isNeededFor(Class<?> type, KryoFormat format) {
    if (!isCandidate(type)) {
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
            .map(Field::getDeclaringClass)
            .anyMatch(
                owner ->
                    format == KryoFormat.FIRST_WITH_OPENED_JDK
                        ? !isOpenNow(owner)
                        : !isOpen(owner));
  }

  /** Whether it has hooks that a Java stream can run. */
  static boolean runsHooksOf(Class<?> type) {
    return isCandidate(type)
        && isOpen(type)
        && ClassLayout.hasHooks(type)
        && ClassLayout.canBeRebuilt(type);
  }

  private static boolean isCandidate(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && !Enum.class.isAssignableFrom(type)
        && ValueCodec.of(type) == null;
  }

  private static boolean isOpen(Class<?> type) {
    return !Reflection.isJdks(type) && isOpenNow(type);
  }

  private static boolean isOpenNow(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), Kryo.class.getModule());
  }

  @Override
  public void write(Kryo kryo, Output output, Object object) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Splitting out = new Splitting(bytes, object)) {
      out.writeObject(object);
      out.flush();
      output.writeVarInt(bytes.size(), true);
      output.writeBytes(bytes.toByteArray());
      for (Object part : out.delegated) {
        kryo.writeClassAndObject(output, part);
      }
      if (!baseFields.isEmpty()) {
        output.writeBoolean(out.whole != null);
      }
      for (Field field : out.whole == null ? List.<Field>of() : baseFields) {
        kryo.writeClassAndObject(output, field.get(object));
      }
    } catch (IOException | IllegalAccessException e) {
      throw new KryoException(e);
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    int id = references.lastReadId();
    InputStream bytes = new ByteArrayInputStream(input.readBytes(input.readVarInt(true)));
    try (Joining in = new Joining(bytes, kryo, input)) {
      Object object = in.readObject();
      if (!in.announced) {
        kryo.reference(object);
      } else if (kryo.getReferenceResolver() == references && kryo.getReferences()) {
        // Its readResolve may have given another.
        references.setReadObject(id, object);
      }
      if (!baseFields.isEmpty() && input.readBoolean()) {
        readBaseFields(kryo, input, type, object);
      }
      return object;
    } catch (IOException | ReflectiveOperationException e) {
      throw new KryoException(e);
    }
  }

  private void readBaseFields(Kryo kryo, Input input, Class<?> type, Object object)
      throws IllegalAccessException {
    // What readResolve returns may be a constant, which must stay as it is.
    boolean isNew = !ClassLayout.hasHook(type, "readResolve");
    for (Field field : baseFields) {
      Object value = kryo.readClassAndObject(input);
      if (isNew) {
        field.set(object, value);
      }
    }
  }

  private static int shapeOf(ObjectStreamClass descriptor) {
    int hash = Long.hashCode(descriptor.getSerialVersionUID());
    for (ObjectStreamField field : descriptor.getFields()) {
      hash = 31 * (31 * hash + field.getName().hashCode()) + field.getTypeCode();
    }
    return hash;
  }

  private final class Splitting extends ObjectOutputStream {
    final List<Object> delegated = new ArrayList<>();
    private final Object root;
    private final Map<Object, Object> values = new HashMap<>();
    private boolean pastRoot;

    /** The root, unless it has been replaced. */
    @Nullable Object whole;

    Splitting(OutputStream sink, Object root) throws IOException {
      super(sink);
      this.root = root;
      enableReplaceObject(true);
    }

    @Override
    protected void writeStreamHeader() {}

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
      // The reader may have another version of the JDK, but has the same classes otherwise.
      boolean inFull = Reflection.isJdks(descriptor.forClass());
      writeBoolean(inFull);
      if (inFull) {
        super.writeClassDescriptor(descriptor);
      } else {
        writeUTF(descriptor.getName());
        writeInt(shapeOf(descriptor));
      }
    }

    @Override
    protected Object replaceObject(Object object) {
      if (!pastRoot) {
        pastRoot = true;
        whole = object == root ? root : null;
        return object;
      }
      if (JavaRecordOutput.isValue(object) && !isLongString(object)) {
        // Which equal ones are one object depends on caches, and the bytes must not.
        return root instanceof IdentityHashMap
            ? object
            : Objects.requireNonNullElse(values.putIfAbsent(object, object), object);
      }
      if (stays(object)) {
        references.noteOutsideKryo(object);
        return object;
      }
      delegated.add(object);
      return new Delegated(delegated.size() - 1, delegated.size() == 1 ? whole : null);
    }

    private static boolean isLongString(Object object) {
      return object instanceof String text && text.length() >= SharedObjects.LARGE;
    }

    /** The JDK's hidden parts belong to their owner, and may not work without it. */
    private static boolean stays(Object object) {
      Class<?> type = object.getClass();
      if (object instanceof Object[]) {
        Class<?> element = type.getComponentType();
        return Reflection.isJdks(element) && !Modifier.isPublic(element.getModifiers());
      }
      return object instanceof Enum
          || object instanceof StackTraceElement
          || (object instanceof Serializable
              && Reflection.isJdks(type)
              && !Modifier.isPublic(type.getModifiers()));
    }
  }

  private final class Joining extends UserObjectInput {
    private final Kryo kryo;
    private final Input input;

    /** Whether Kryo knows the bridged object already. */
    boolean announced;

    Joining(InputStream source, Kryo kryo, Input input) throws IOException {
      super(classes, source);
      this.kryo = kryo;
      this.input = input;
      enableResolveObject(true);
    }

    @Override
    protected void readStreamHeader() {}

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
      if (readBoolean()) {
        return super.readClassDescriptor();
      }
      ObjectStreamClass descriptor = ObjectStreamClass.lookupAny(find(readUTF()));
      if (readInt() != shapeOf(descriptor)) {
        throw UserClasses.differs(descriptor.getName());
      }
      return descriptor;
    }

    /** A stream resolves even what a hook skips, so the parts come in the order of writing. */
    @Override
    protected @Nullable Object resolveObject(Object object) {
      if (!(object instanceof Delegated place)) {
        return object;
      }
      if (place.whole() != null) {
        kryo.reference(place.whole());
        announced = true;
      }
      return kryo.readClassAndObject(input);
    }
  }
}
