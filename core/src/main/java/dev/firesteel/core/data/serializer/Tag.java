package dev.firesteel.core.data.serializer;

/**
 * The byte that starts each value. A block is its records followed by {@link #END}, or no bytes at
 * all. Numbers are little-endian. Any change here needs a new {@link
 * RecordSerializer#FORMAT_VERSION}.
 */
final class Tag {
  /** Ends a block, and with it the numbering of classes; or ends the elements of a sequence. */
  static final int END = 1;

  static final int NULL = 2;
  static final int FALSE = 3;
  static final int TRUE = 4;
  static final int BYTE = 5;
  static final int SHORT = 6;
  static final int CHARACTER = 7;
  static final int FLOAT = 8;
  static final int DOUBLE = 9;
  static final int LATIN1_STRING = 10;
  static final int UTF16_STRING = 11;

  /** A record that is a key and a value. */
  static final int PAIR = 12;

  /** The number of an object that this record has already held. */
  static final int REFERENCE = 13;

  /** A codec's name and shape, which take the block's next number, and then a value. */
  static final int NEW_CLASS = 14;

  /** The number of a codec that this block has named, and then a value. */
  static final int KNOWN_CLASS = 15;

  /** Voids the record so far, whose start had already left the writer. It follows again, whole. */
  static final int ABANDONED = 16;

  static final int JAVA_RECORD = 17;

  /** Only version 1 wrote it. Kryo reads it with the serializers of that version. */
  static final int FIRST_KRYO_RECORD = 18;

  static final int SEQUENCE = 19;
  static final int KRYO_RECORD = 20;

  /** The slot of an object that an earlier record of the block held. */
  static final int SHARED = 21;

  /**
   * After a record: whether copies are handed out, a count, and that many of its objects. They take
   * the next slots, after any that a Java stream or Kryo has named.
   */
  static final int KEEP = 44;

  /** After a record: a slot that is not referred to again. */
  static final int FORGET = 45;

  /** After a record: voids it. It follows again, without references to slots. */
  static final int AGAIN = 46;

  /** Plus the count of bytes that follow, 0 to 4, which hold the zigzag form of the number. */
  static final int INTEGER = 24;

  /** Likewise, with 0 to 8 bytes. */
  static final int LONG = 32;

  /** Plus the ordinal of a {@code PrimitiveArrayCodec}. */
  static final int PRIMITIVE_ARRAY = 48;

  /** Plus the ordinal of a {@code ContainerCodec}. */
  static final int CONTAINER = 64;

  /** Plus the ordinal of a {@code ValueCodec}. */
  static final int VALUE = 96;

  private Tag() {}
}
