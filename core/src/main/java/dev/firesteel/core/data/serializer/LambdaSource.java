package dev.firesteel.core.data.serializer;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.SerializedLambda;
import org.jspecify.annotations.Nullable;

/** Finds a lambda's source line in its host's class file (JVM specification, chapter 4). */
final class LambdaSource {
  private final DataInputStream in;
  private final SerializedLambda lambda;
  private String[] texts = {};
  private @Nullable String file;
  private int line = -1;

  private LambdaSource(byte[] classFile, SerializedLambda lambda) {
    this.in = new DataInputStream(new ByteArrayInputStream(classFile));
    this.lambda = lambda;
  }

  /** Such as {@code Report.java:41}; null for a method reference, or without debug information. */
  static @Nullable String lineOf(SerializedLambda lambda, Class<?> lambdaClass) {
    String method = lambda.getImplMethodName();
    if (!method.startsWith("lambda$") && !method.startsWith("$anonfun$")) {
      return null;
    }
    try (InputStream stream =
        lambdaClass.getResourceAsStream("/" + lambda.getImplClass() + ".class")) {
      return stream == null ? null : new LambdaSource(stream.readAllBytes(), lambda).find();
    } catch (IOException unreadable) {
      return null;
    }
  }

  private @Nullable String find() throws IOException {
    in.skipNBytes(8);
    readConstants();
    in.skipNBytes(6);
    in.skipNBytes(2L * in.readUnsignedShort());
    readMembers();
    readMembers();
    readAttributes(false);
    return file == null || line < 0 ? null : file + ":" + line;
  }

  private void readConstants() throws IOException {
    texts = new String[in.readUnsignedShort()];
    int index = 1;
    while (index < texts.length) {
      int kind = in.readUnsignedByte();
      switch (kind) {
        case 1 -> texts[index] = in.readUTF();
        case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 3, 4, 9, 10, 11, 12, 17, 18 -> in.skipNBytes(4);
        case 5, 6 -> in.skipNBytes(8);
        default -> throw new IOException("Unknown kind of constant: " + kind);
      }
      // Longs and doubles take two places.
      index += kind == 5 || kind == 6 ? 2 : 1;
    }
  }

  private void readMembers() throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      in.skipNBytes(2);
      String name = texts[in.readUnsignedShort()];
      in.skipNBytes(2);
      readAttributes(name.equals(lambda.getImplMethodName()));
    }
  }

  private void readAttributes(boolean ofLambda) throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      String name = texts[in.readUnsignedShort()];
      int length = in.readInt();
      if (name.equals("SourceFile")) {
        file = texts[in.readUnsignedShort()];
      } else if (ofLambda && name.equals("Code")) {
        in.skipNBytes(4);
        in.skipNBytes(in.readInt());
        in.skipNBytes(8L * in.readUnsignedShort());
        readAttributes(true);
      } else if (ofLambda && name.equals("LineNumberTable") && length >= 6) {
        in.skipNBytes(4);
        line = in.readUnsignedShort();
        in.skipNBytes(length - 6);
      } else {
        in.skipNBytes(length);
      }
    }
  }
}
