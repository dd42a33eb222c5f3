package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.InputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;

/** Reads the class files of a program's functions. */
final class ClassFiles {
  private ClassFiles() {}

  /**
   * Returns false if the class has no file, or one that is too new for ASM.
   *
   * @param name with slashes
   * @param neighbour a class whose loader has the file
   */
  static boolean tryVisit(String name, Class<?> neighbour, ClassVisitor visitor) {
    try (InputStream file = neighbour.getResourceAsStream("/" + name + ".class")) {
      if (file != null) {
        new ClassReader(file).accept(visitor, ClassReader.SKIP_FRAMES);
      }
      return file != null;
    } catch (IOException | IllegalArgumentException unreadable) {
      return false;
    }
  }
}
