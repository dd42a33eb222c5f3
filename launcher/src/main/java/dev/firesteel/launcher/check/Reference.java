package dev.firesteel.launcher.check;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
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

  enum Use {
    FIELD,
    DIRECT_CALL,
    VIRTUAL_CALL
  }

  /**
   * @param isOfInterface whether the compiler took a method's owner for an interface
   */
  record ToMember(String owner, Member member, Use use, boolean isOfInterface)
      implements Reference {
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
    static Member of(int access, String name, String descriptor) {
      return new Member(name, descriptor, (access & Opcodes.ACC_STATIC) != 0);
    }

    boolean isConstructor() {
      return name.equals("<init>");
    }
  }
}
