package dev.firesteel.core.data.serializer;

/**
 * A short Latin-1 string that has not been made yet: a range of bytes that nobody changes. Only
 * {@link RecordReader#leaveTextEncoded} gives these out, and no program may see one.
 */
public final class EncodedText {
  /** A longer string may be shared by many records, and has to stay one object. */
  static final int LONGEST = SharedObjects.LARGE - 1;

  private final byte[] bytes;
  private final int offset;
  private final int length;

  EncodedText(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.offset = offset;
    this.length = length;
  }

  /** Makes the string that these bytes stand for. */
  @SuppressWarnings("deprecation") // Unlike the constructor with a charset, it is inlined.
  public static String decode(byte[] bytes, int offset, int length) {
    return new String(bytes, 0, offset, length);
  }

  public int length() {
    return length;
  }

  public void copyTo(byte[] target, int at) {
    System.arraycopy(bytes, offset, target, at, length);
  }

  @Override
  public String toString() {
    return decode(bytes, offset, length);
  }
}
