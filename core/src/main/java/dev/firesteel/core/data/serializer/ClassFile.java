package dev.firesteel.core.data.serializer;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The methods in a class file (JVM specification, chapter 4). A library for this would be one more
 * jar for every program that embeds the engine, and might clash with the program's own.
 */
final class ClassFile {
  /** A method that has code. Its first line is -1 without debug information. */
  static final class Body {
    int access;
    byte[] code = {};
    int firstLine = -1;
  }

  /** A method that code calls. */
  record Callee(String owner, String name, String descriptor) {}

  private final DataInputStream in;
  private final Map<String, Body> methods = new HashMap<>();
  private @Nullable String sourceFile;

  // The constants. Some have a text, and some refer to one or two others.
  private int[] kinds = {};
  private String[] texts = {};
  private int[] first = {};
  private int[] second = {};

  private ClassFile(byte[] bytes) throws IOException {
    in = new DataInputStream(new ByteArrayInputStream(bytes));
    in.skipNBytes(8);
    readConstants();
    in.skipNBytes(6);
    in.skipNBytes(2L * in.readUnsignedShort());
    readMembers();
    readMembers();
    readAttributes(new Body());
  }

  /**
   * Null if the class has no readable file.
   *
   * @param name with slashes
   * @param neighbour a class whose loader has the file
   */
  static @Nullable ClassFile find(String name, Class<?> neighbour) {
    try (InputStream stream = neighbour.getResourceAsStream("/" + name + ".class")) {
      return stream == null ? null : new ClassFile(stream.readAllBytes());
    } catch (IOException unreadable) {
      return null;
    }
  }

  @Nullable String sourceFile() {
    return sourceFile;
  }

  @Nullable Body method(String name, String descriptor) {
    return methods.get(name + descriptor);
  }

  boolean isNumber(int constant) {
    return kinds[constant] >= 3 && kinds[constant] <= 6;
  }

  Callee callee(int constant) {
    int nameAndType = second[constant];
    return new Callee(
        texts[first[first[constant]]], texts[first[nameAndType]], texts[second[nameAndType]]);
  }

  private void readConstants() throws IOException {
    int count = in.readUnsignedShort();
    kinds = new int[count];
    texts = new String[count];
    first = new int[count];
    second = new int[count];
    int index = 1;
    while (index < count) {
      int kind = in.readUnsignedByte();
      kinds[index] = kind;
      switch (kind) {
        case 1 -> texts[index] = in.readUTF();
        case 7, 8, 16, 19, 20 -> first[index] = in.readUnsignedShort();
        case 15 -> in.skipNBytes(3);
        case 3, 4, 9, 10, 11, 12, 17, 18 -> {
          first[index] = in.readUnsignedShort();
          second[index] = in.readUnsignedShort();
        }
        case 5, 6 -> in.skipNBytes(8);
        default -> throw new IOException("Unknown kind of constant: " + kind);
      }
      // Longs and doubles take two places.
      index += kind == 5 || kind == 6 ? 2 : 1;
    }
  }

  private void readMembers() throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      Body body = new Body();
      body.access = in.readUnsignedShort();
      String nameAndDescriptor = texts[in.readUnsignedShort()] + texts[in.readUnsignedShort()];
      readAttributes(body);
      if (body.code.length > 0) {
        methods.put(nameAndDescriptor, body);
      }
    }
  }

  private void readAttributes(Body body) throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      String name = texts[in.readUnsignedShort()];
      int length = in.readInt();
      if (name.equals("SourceFile")) {
        sourceFile = texts[in.readUnsignedShort()];
      } else if (name.equals("Code")) {
        in.skipNBytes(4);
        body.code = in.readNBytes(in.readInt());
        in.skipNBytes(8L * in.readUnsignedShort());
        readAttributes(body);
      } else if (name.equals("LineNumberTable") && length >= 6) {
        in.skipNBytes(4);
        body.firstLine = in.readUnsignedShort();
        in.skipNBytes(length - 6);
      } else {
        in.skipNBytes(length);
      }
    }
  }
}
