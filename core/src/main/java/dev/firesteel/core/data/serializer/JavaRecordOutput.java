package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Java serialization of one record at a time. It has no header, retains nothing between records,
 * and describes each class once in a block.
 */
final class JavaRecordOutput extends ObjectOutputStream {
  static final int NEW_CLASS = -1;

  /** Stands for an object of {@link SharedObjects}. Stored records hold its name. */
  record Slot(int number) implements Serializable {}

  private final Codecs codecs;
  private final ByteSink sink;
  private @Nullable RecordDraft draft;
  private final Map<ObjectStreamClass, Integer> classNumbers = new HashMap<>();
  private Map<Object, Object> values = new HashMap<>();
  private boolean identityMatters;
  private @Nullable Object unserializable;

  JavaRecordOutput(Codecs codecs, ByteSink sink) throws IOException {
    super(sink);
    this.codecs = codecs;
    this.sink = sink;
    enableReplaceObject(true);
  }

  Codecs codecs() {
    return codecs;
  }

  void writeRecord(Object record, RecordDraft recordDraft) throws IOException {
    long start = sink.position();
    draft = recordDraft;
    try {
      writeObject(record);
    } catch (NotSerializableException e) {
      throw unserializable == null ? e : explain(record, unserializable);
    } catch (StackOverflowError e) {
      throw new NotSerializableException(
          "a "
              + record.getClass().getTypeName()
              + " is nested too deeply for this thread's stack."
              + " Keep long chains of objects in a list or an array, or raise -Xss.");
    }
    draft = null;
    flush();
    List<Object> toKeep = recordDraft.settleFallback(sink.position() - start);
    if (!toKeep.isEmpty()) {
      writeObject(toKeep.toArray());
    }
    reset();
    // A reader acts on a reset only on its way to an object.
    writeObject(null);
    flush();
    values = new HashMap<>();
    identityMatters = false;
    unserializable = null;
  }

  void forgetClasses() {
    classNumbers.clear();
  }

  @Override
  protected void writeStreamHeader() {}

  @Override
  protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
    Integer number = classNumbers.putIfAbsent(descriptor, classNumbers.size());
    if (number != null) {
      writeInt(number);
      return;
    }
    writeInt(NEW_CLASS);
    super.writeClassDescriptor(descriptor);
    writeInt(descriptor.getName().hashCode());
  }

  /** Which equal strings and boxes are one object depends on caches, and the bytes must not. */
  @Override
  protected Object replaceObject(Object object) throws IOException {
    int slot = draft == null ? -1 : draft.meet(object);
    if (slot >= 0) {
      return new Slot(slot);
    }
    if (!(object instanceof Serializable)) {
      Handling handling = codecs.forValue(object);
      if (handling != null && handling.codec() instanceof WritableCodec codec) {
        return codec.serialForm(object);
      }
      unserializable = object;
    }
    identityMatters |= object instanceof IdentityHashMap;
    if (identityMatters || !isValue(object)) {
      return object;
    }
    return Objects.requireNonNullElse(values.putIfAbsent(object, object), object);
  }

  private NotSerializableException explain(Object record, Object culprit) throws IOException {
    return new NotSerializableException(
        codecs.isForClosures()
            ? Diagnosis.ofClosure(record, culprit)
            : Diagnosis.ofRecord(record, culprit));
  }

  static boolean isValue(Object object) {
    return object instanceof String
        || object instanceof Boolean
        || object instanceof Character
        || (object instanceof Number && object.getClass().getPackageName().equals("java.lang"));
  }
}
