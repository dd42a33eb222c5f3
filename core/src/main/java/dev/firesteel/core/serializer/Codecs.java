package dev.firesteel.core.serializer;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the codec for a value, a tag or a name. Its caches belong to one serializer, so they hold
 * no class longer than the context does. Thread-safe.
 */
final class Codecs {
  private final UserClasses classes;

  Codecs(UserClasses classes) {
    this.classes = classes;
  }

  UserClasses classes() {
    return classes;
  }

  @Nullable Codec forValue(Object value) {
    return value instanceof RecordSequence ? SequenceCodec.INSTANCE : null;
  }

  Codec.Named forName(String name) throws IOException {
    throw UserClasses.differs(name);
  }

  static Codec forTag(int tag) throws IOException {
    if (tag == Tag.SEQUENCE) {
      return SequenceCodec.INSTANCE;
    }
    throw ByteSource.corrupt("no value starts with tag " + tag);
  }
}
