package dev.firesteel.rpc;

import static java.util.Map.entry;

import java.net.ProtocolException;
import java.time.Duration;
import java.util.Map;

/** The types that need no other codec. */
enum ScalarCodec implements MessageCodec {
  BOOLEAN,
  BYTE,
  SHORT,
  CHAR,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  STRING,
  DURATION,
  BYTES,
  INTS,
  LONGS;

  static final Map<Class<?>, ScalarCodec> BY_TYPE =
      Map.ofEntries(
          entry(boolean.class, BOOLEAN),
          entry(Boolean.class, BOOLEAN),
          entry(byte.class, BYTE),
          entry(Byte.class, BYTE),
          entry(short.class, SHORT),
          entry(Short.class, SHORT),
          entry(char.class, CHAR),
          entry(Character.class, CHAR),
          entry(int.class, INT),
          entry(Integer.class, INT),
          entry(long.class, LONG),
          entry(Long.class, LONG),
          entry(float.class, FLOAT),
          entry(Float.class, FLOAT),
          entry(double.class, DOUBLE),
          entry(Double.class, DOUBLE),
          entry(String.class, STRING),
          entry(Duration.class, DURATION),
          entry(byte[].class, BYTES),
          entry(int[].class, INTS),
          entry(long[].class, LONGS));

  private static final int MAX_NANOS = 999_999_999;

  @Override
  public void write(Object value, WireOutput out) {
    switch (this) {
      case BOOLEAN -> out.writeNumber((Boolean) value ? 1 : 0);
      case BYTE, SHORT, INT, LONG -> out.writeNumber(((Number) value).longValue());
      case CHAR -> out.writeNumber((Character) value);
      case FLOAT -> out.writeNumber(Float.floatToRawIntBits((Float) value));
      case DOUBLE -> out.writeNumber(Double.doubleToRawLongBits((Double) value));
      case STRING -> out.writeString((String) value);
      case DURATION -> {
        out.writeNumber(((Duration) value).getSeconds());
        out.writeNumber(((Duration) value).getNano());
      }
      case BYTES -> out.writeBytes((byte[]) value);
      case INTS -> writeInts((int[]) value, out);
      case LONGS -> writeLongs((long[]) value, out);
    }
  }

  @Override
  public Object read(WireInput in) throws ProtocolException {
    return switch (this) {
      case BOOLEAN -> in.readNumber(0, 1) == 1;
      case BYTE -> (byte) in.readNumber(Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> (short) in.readNumber(Short.MIN_VALUE, Short.MAX_VALUE);
      case CHAR -> (char) in.readNumber(Character.MIN_VALUE, Character.MAX_VALUE);
      case INT -> readInt(in);
      case LONG -> in.readNumber();
      case FLOAT -> Float.intBitsToFloat(readInt(in));
      case DOUBLE -> Double.longBitsToDouble(in.readNumber());
      case STRING -> in.readString();
      case DURATION -> Duration.ofSeconds(in.readNumber(), in.readNumber(0, MAX_NANOS));
      case BYTES -> in.readBytes();
      case INTS -> readInts(in);
      case LONGS -> readLongs(in);
    };
  }

  private static void writeInts(int[] values, WireOutput out) {
    out.writeNumber(values.length);
    for (int value : values) {
      out.writeNumber(value);
    }
  }

  private static void writeLongs(long[] values, WireOutput out) {
    out.writeNumber(values.length);
    for (long value : values) {
      out.writeNumber(value);
    }
  }

  private static int readInt(WireInput in) throws ProtocolException {
    return in.readNumber(Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static int[] readInts(WireInput in) throws ProtocolException {
    int[] values = new int[in.readCount()];
    for (int i = 0; i < values.length; i++) {
      values[i] = readInt(in);
    }
    return values;
  }

  private static long[] readLongs(WireInput in) throws ProtocolException {
    long[] values = new long[in.readCount()];
    for (int i = 0; i < values.length; i++) {
      values[i] = in.readNumber();
    }
    return values;
  }
}
