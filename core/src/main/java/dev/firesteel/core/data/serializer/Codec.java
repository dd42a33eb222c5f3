package dev.firesteel.core.data.serializer;

import java.io.IOException;

/** Writes and reads the instances of one exact class. Thread-safe. */
interface Codec {
  /** The tag that stands for this codec; or {@link Tag#NEW_CLASS} for a {@link Named} one. */
  int tag();

  /**
   * Writes a value's contents. Bytes of its own must come before the first {@link
   * Encoder#writeValue}, since any such call may abandon the record.
   */
  void write(Encoder encoder, Object value) throws IOException;

  Object read(Decoder decoder) throws IOException;

  /** Whether it can carry this instance of its class. */
  default boolean accepts(Object value) {
    return true;
  }

  /** Whether two references to one instance must arrive as such. */
  default boolean hasIdentity() {
    return true;
  }

  /** Whether an instance can never change, provided that what it refers to cannot. */
  boolean isImmutable();

  /** A codec made at run time, which each block names before it uses it. */
  interface Named extends Codec {
    @Override
    default int tag() {
      return Tag.NEW_CLASS;
    }

    /** What {@link Codecs#forName} finds it by in another JVM. */
    String name();

    /** A hash of what both sides must agree on, such as the names and types of fields. */
    default int shape() {
      return 0;
    }
  }
}
