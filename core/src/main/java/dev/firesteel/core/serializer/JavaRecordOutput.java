package dev.firesteel.core.serializer;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Java serialization of one record at a time. It has no header, retains nothing between records,
 * and describes each class once in a block.
 */
final class JavaRecordOutput extends ObjectOutputStream {
  static final int NEW_CLASS = -1;

  private final Codecs codecs;
  private final Map<ObjectStreamClass, Integer> classNumbers = new HashMap<>();
  private Map<Object, Object> values = new HashMap<>();
  private boolean identityMatters;

  JavaRecordOutput(Codecs codecs, OutputStream sink) throws IOException {
    super(sink);
    this.codecs = codecs;
    enableReplaceObject(true);
  }

  Codecs codecs() {
    return codecs;
  }

  void writeRecord(Object record) throws IOException {
    writeObject(record);
    reset();
    // A reader acts on a reset only on its way to an object.
    writeObject(null);
    flush();
    values = new HashMap<>();
    identityMatters = false;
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
  protected Object replaceObject(Object object) {
    identityMatters |= object instanceof IdentityHashMap;
    if (identityMatters || !isValue(object)) {
      return object;
    }
    return Objects.requireNonNullElse(values.putIfAbsent(object, object), object);
  }

  private static boolean isValue(Object object) {
    return object instanceof String
        || object instanceof Boolean
        || object instanceof Character
        || (object instanceof Number && object.getClass().getPackageName().equals("java.lang"));
  }
}
