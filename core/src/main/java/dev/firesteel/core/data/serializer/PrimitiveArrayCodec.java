package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.lang.reflect.Array;
import java.util.List;

/** Carries arrays of primitives. The order of the constants is part of the format. */
enum PrimitiveArrayCodec implements Codec {
  BYTES,
  BOOLEANS,
  CHARS,
  SHORTS,
  INTS,
  LONGS,
  FLOATS,
  DOUBLES;

  static final List<PrimitiveArrayCodec> ALL = List.of(values());

  static PrimitiveArrayCodec of(Class<?> arrayType) {
    return ALL.get("BZCSIJFD".indexOf(arrayType.getName().charAt(1)));
  }

  @Override
  public int tag() {
    return Tag.PRIMITIVE_ARRAY + ordinal();
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    ByteSink sink = encoder.sink;
    sink.writeLength(Array.getLength(value));
    switch (this) {
      case BYTES -> sink.write((byte[]) value);
      case BOOLEANS -> {
        for (boolean element : (boolean[]) value) {
          sink.write(element ? 1 : 0);
        }
      }
      case CHARS -> {
        for (char element : (char[]) value) {
          sink.writeFixed(element, Character.BYTES);
        }
      }
      case SHORTS -> {
        for (short element : (short[]) value) {
          sink.writeFixed(element, Short.BYTES);
        }
      }
      case INTS -> {
        for (int element : (int[]) value) {
          sink.writeFixed(element, Integer.BYTES);
        }
      }
      case LONGS -> {
        for (long element : (long[]) value) {
          sink.writeFixed(element, Long.BYTES);
        }
      }
      case FLOATS -> {
        for (float element : (float[]) value) {
          sink.writeFloat(element);
        }
      }
      case DOUBLES -> {
        for (double element : (double[]) value) {
          sink.writeDouble(element);
        }
      }
    }
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    ByteSource source = decoder.source;
    int length = source.readLength();
    return switch (this) {
      case BYTES -> source.readBytes(length);
      case BOOLEANS -> readBooleans(source, new boolean[length]);
      case CHARS -> readChars(source, new char[length]);
      case SHORTS -> readShorts(source, new short[length]);
      case INTS -> readInts(source, new int[length]);
      case LONGS -> readLongs(source, new long[length]);
      case FLOATS -> readFloats(source, new float[length]);
      case DOUBLES -> readDoubles(source, new double[length]);
    };
  }

  @Override
  public boolean isImmutable() {
    return false;
  }

  private static boolean[] readBooleans(ByteSource source, boolean[] array) throws IOException {
    for (int i = 0; i < array.length; i++) {
      array[i] = source.readByte() != 0;
    }
    return array;
  }

  private static char[] readChars(ByteSource source, char[] array) throws IOException {
    for (int i = 0; i < array.length; i++) {
      array[i] = (char) source.readFixed(Character.BYTES);
    }
    return array;
  }

  private static short[] readShorts(ByteSource source, short[] array) throws IOException {
    for (int i = 0; i < array.length; i++) {
      array[i] = (short) source.readFixed(Short.BYTES);
    }
    return array;
  }

  private static int[] readInts(ByteSource source, int[] array) throws IOException {
    for (int i = 0; i < array.length; i++) {
      array[i] = (int) source.readFixed(Integer.BYTES);
    }
    return array;
  }

  private static long[] readLongs(ByteSource source, long[] array) throws IOException {
    for (int i = 0; i < array.length; i++) {
      array[i] = source.readFixed(Long.BYTES);
    }
    return array;
  }

  private static float[] readFloats(ByteSource source, float[] array) throws IOException {
    for (int i = 0; i < array.length; i++) {
      array[i] = source.readFloat();
    }
    return array;
  }

  private static double[] readDoubles(ByteSource source, double[] array) throws IOException {
    for (int i = 0; i < array.length; i++) {
      array[i] = source.readDouble();
    }
    return array;
  }
}
