package dev.firesteel.launcher.check;

import dev.firesteel.core.data.artifacts.UserClassLoader;
import dev.firesteel.launcher.check.Reference.Member;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Finds classes and members as a running program would: in the JDK and Firesteel first, and then in
 * the program's jars in their order. So a jar of Spark's gives only the classes that we lack.
 */
final class Linker {
  private static final ClassLoader INSTALLED = Linker.class.getClassLoader();

  /** Their methods take any arguments. */
  private static final Set<String> POLYMORPHIC =
      Set.of("java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle");

  private static final int MAJOR_VERSION_OFFSET = 7;

  private final boolean userClassesFirst;
  private final Map<String, CheckedJar> firstJarByClass = new HashMap<>();
  private final Map<String, Optional<ClassShape>> shapes = new HashMap<>();
  private final Map<String, Set<String>> hierarchies = new HashMap<>();

  Linker(List<CheckedJar> jars, boolean userClassesFirst) {
    this.userClassesFirst = userClassesFirst;
    for (CheckedJar jar : jars) {
      jar.classNames().forEach(name -> firstJarByClass.putIfAbsent(name, jar));
    }
  }

  Optional<ClassShape> shapeOf(String name) {
    return shapes.computeIfAbsent(name, this::load);
  }

  /** The jar that the class would be loaded from, if it is one of the program's. */
  Optional<CheckedJar> jarOf(String name) {
    return Optional.ofNullable(firstJarByClass.get(name))
        .filter(jar -> !shapeOf(name).orElseThrow().isInstalled());
  }

  boolean lacks(Reference reference) {
    Optional<ClassShape> owner = shapeOf(reference.owner());
    if (owner.isEmpty() || !(reference instanceof Reference.ToMember use)) {
      return owner.isEmpty();
    }
    if (use.use() != Reference.Use.FIELD && use.isOfInterface() != owner.get().isInterface()) {
      return true;
    }
    if (use.member().isConstructor()) {
      return !owner.get().members().contains(use.member());
    }
    // A missing supertype may have the member, and is reported by itself.
    return declarers(use.owner(), use.member()).isEmpty()
        && !POLYMORPHIC.contains(use.owner())
        && hierarchyOf(use.owner()).stream().allMatch(name -> shapeOf(name).isPresent());
  }

  /** The nearest class that declares the member, or else all the interfaces that do. */
  List<String> declarers(String owner, Member member) {
    List<String> interfaces = new ArrayList<>();
    for (String name : hierarchyOf(owner)) {
      Optional<ClassShape> shape = shapeOf(name);
      if (shape.isPresent() && shape.get().members().contains(member)) {
        if (!shape.get().isInterface() && interfaces.isEmpty()) {
          return List.of(name);
        }
        interfaces.add(name);
      }
    }
    return interfaces;
  }

  /** The class, its superclasses in order, and then its interfaces. Some may be missing. */
  Set<String> hierarchyOf(String name) {
    return hierarchies.computeIfAbsent(name, this::walkUp);
  }

  private Set<String> walkUp(String name) {
    Set<String> all = new LinkedHashSet<>();
    Optional<String> next = Optional.of(name);
    while (next.isPresent() && all.add(next.get())) {
      next = shapeOf(next.get()).flatMap(ClassShape::superclass);
    }
    List<String> toVisit = new ArrayList<>(all);
    for (int i = 0; i < toVisit.size(); i++) {
      for (String implemented :
          shapeOf(toVisit.get(i)).map(ClassShape::interfaces).orElse(List.of())) {
        if (all.add(implemented)) {
          toVisit.add(implemented);
        }
      }
    }
    return all;
  }

  private Optional<ClassShape> load(String name) {
    CheckedJar jar = firstJarByClass.get(name);
    boolean mayShadow =
        jar != null && userClassesFirst && !UserClassLoader.isShared(name.replace('/', '.'));
    Optional<ClassShape> installed =
        installed(name, mayShadow ? ClassLoader.getPlatformClassLoader() : INSTALLED);
    return installed.isPresent() || jar == null
        ? installed
        : Optional.of(jar.read(name, reader -> ClassShape.read(reader, false)));
  }

  private static Optional<ClassShape> installed(String name, ClassLoader loader) {
    try (InputStream in = loader.getResourceAsStream(name + ".class")) {
      if (in == null) {
        return Optional.empty();
      }
      byte[] classFile = in.readAllBytes();
      // ASM refuses a JDK that is newer than itself, though declarations keep their form.
      classFile[MAJOR_VERSION_OFFSET] = (byte) Opcodes.V17;
      return Optional.of(ClassShape.read(new ClassReader(classFile), true));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the class " + name + ": " + e, e);
    }
  }
}
