package dev.firesteel.launcher.check;

import dev.firesteel.launcher.check.Reference.Member;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Type;

/** What a class offers to others: its direct supertypes and the members that it declares. */
record ClassShape(List<String> supertypes, Set<Member> members) {
  /** The shape of one of Firesteel's or the JDK's classes, without what programs may not call. */
  static Optional<ClassShape> ofInstalled(String internalName) {
    try {
      return Optional.of(
          of(
              Class.forName(
                  internalName.replace('/', '.'), false, ClassShape.class.getClassLoader())));
    } catch (ClassNotFoundException | LinkageError e) {
      return Optional.empty();
    }
  }

  private static ClassShape of(Class<?> type) {
    List<String> supertypes = new ArrayList<>();
    if (type != Object.class) {
      supertypes.add(
          Type.getInternalName(type.isInterface() ? Object.class : type.getSuperclass()));
    }
    for (Class<?> implemented : type.getInterfaces()) {
      supertypes.add(Type.getInternalName(implemented));
    }
    ClassShape shape = new ClassShape(supertypes, new HashSet<>());
    for (Method method : type.getDeclaredMethods()) {
      shape.offer(method.getName(), Type.getMethodDescriptor(method), method.getModifiers());
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      shape.offer("<init>", Type.getConstructorDescriptor(constructor), constructor.getModifiers());
    }
    for (Field field : type.getDeclaredFields()) {
      shape.offer(field.getName(), Type.getDescriptor(field.getType()), field.getModifiers());
    }
    return shape;
  }

  private void offer(String name, String descriptor, int modifiers) {
    if (Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers)) {
      members.add(new Member(name, descriptor, Modifier.isStatic(modifiers)));
    }
  }
}
