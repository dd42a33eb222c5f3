package dev.firesteel.common;

/** Units of size, each 1024 times the one before. */
public enum ByteUnit {
  BYTE,
  KiB,
  MiB,
  GiB,
  TiB,
  PiB;

  /** Throws {@link ArithmeticException} if the result does not fit a long. */
  public long toBytes(long amount) {
    return Math.multiplyExact(amount, bytes());
  }

  /** Rounds down. */
  public long fromBytes(long bytes) {
    return bytes / bytes();
  }

  long bytes() {
    return 1L << (10 * ordinal());
  }
}
