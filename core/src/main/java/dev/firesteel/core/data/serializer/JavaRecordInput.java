package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link JavaRecordOutput} wrote. */
final class JavaRecordInput extends UserObjectInput {
  private final Codecs codecs;
  private final KeptObjects kept;
  private final List<ObjectStreamClass> describedInBlock = new ArrayList<>();

  JavaRecordInput(Codecs codecs, InputStream source, KeptObjects kept) throws IOException {
    super(codecs.classes(), source);
    this.codecs = codecs;
    this.kept = kept;
    enableResolveObject(true);
  }

  Codecs codecs() {
    return codecs;
  }

  @Nullable Object readRecord() throws IOException {
    try {
      Object record = readObject();
      Object next = readObject();
      if (next instanceof Object[] toKeep) {
        for (Object part : toKeep) {
          kept.offer(part);
        }
        next = readObject();
      }
      if (next != null) {
        throw ByteSource.corrupt("a record runs past its end");
      }
      return record;
    } catch (ClassNotFoundException e) {
      throw UserClasses.missing(String.valueOf(e.getMessage()), e);
    }
  }

  void forgetClasses() {
    describedInBlock.clear();
  }

  @Override
  protected Object resolveObject(Object object) throws IOException {
    return object instanceof JavaRecordOutput.Slot slot ? kept.get(slot.number()) : object;
  }

  @Override
  protected void readStreamHeader() {}

  @Override
  protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
    int number = readInt();
    if (number != JavaRecordOutput.NEW_CLASS) {
      return describedInBlock.get(number);
    }
    ObjectStreamClass descriptor = super.readClassDescriptor();
    if (readInt() != descriptor.getName().hashCode()) {
      throw ByteSource.corrupt("a class name fails its check");
    }
    describedInBlock.add(descriptor);
    return descriptor;
  }
}
