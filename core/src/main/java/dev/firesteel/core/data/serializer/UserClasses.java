package dev.firesteel.core.data.serializer;

import dev.firesteel.core.data.task.PermanentFailure;
import java.io.InvalidClassException;
import java.util.function.Supplier;

/** Finds classes by name, and says what to do about one that is missing or different. */
final class UserClasses {
  private final Supplier<ClassLoader> loader;

  UserClasses(Supplier<ClassLoader> loader) {
    this.loader = loader;
  }

  ClassLoader loader() {
    return loader.get();
  }

  Class<?> load(String name) {
    return switch (name) {
      case "boolean" -> boolean.class;
      case "byte" -> byte.class;
      case "char" -> char.class;
      case "short" -> short.class;
      case "int" -> int.class;
      case "long" -> long.class;
      case "float" -> float.class;
      case "double" -> double.class;
      case "void" -> void.class;
      default -> loadClass(name);
    };
  }

  private Class<?> loadClass(String name) {
    try {
      return Class.forName(name, false, loader());
    } catch (ClassNotFoundException notUsers) {
      try {
        // A host's context loader need not see the engine.
        return Class.forName(
            MovedClasses.currentName(name), false, UserClasses.class.getClassLoader());
      } catch (ClassNotFoundException notOurs) {
        throw missing(name, notUsers);
      }
    }
  }

  static PermanentFailure missing(String name, Throwable cause) {
    return new PermanentFailure(
        "The class "
            + name
            + " is not on this JVM's class path."
            + " Add the jar that holds it with --jars or spark.jars.",
        cause);
  }

  static InvalidClassException differs(String name) {
    return new InvalidClassException(
        name,
        "this JVM has another version of the class than the one that wrote the data."
            + " Use the same jars everywhere, and write stored data again after changing a class.");
  }
}
