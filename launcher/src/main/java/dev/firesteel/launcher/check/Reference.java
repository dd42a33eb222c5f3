package dev.firesteel.launcher.check;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** Something that a class file needs at link time. Class names are in their internal form. */
sealed interface Reference {
  String owner();

  /** As a Java programmer would write it. */
  String describe();

  record ToClass(String owner) implements Reference {
    @Override
    public String describe() {
      return owner.replace('/', '.');
    }
  }

  record ToMember(String owner, Member member) implements Reference {
    @Override
    public String describe() {
      String type = owner.replace('/', '.');
      if (!member.descriptor().startsWith("(")) {
        return type + "." + member.name();
      }
      String parameters =
          Arrays.stream(Type.getArgumentTypes(member.descriptor()))
              .map(Type::getClassName)
              .map(name -> name.substring(name.lastIndexOf('.') + 1))
              .collect(Collectors.joining(", ", "(", ")"));
      return (member.isConstructor() ? "new " + type : type + "." + member.name()) + parameters;
    }
  }

  /** A field, method or constructor, as the JVM tells them apart. */
  record Member(String name, String descriptor, boolean isStatic) {
    boolean isConstructor() {
      return name.equals("<init>");
    }
  }
}
