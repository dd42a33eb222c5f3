package dev.firesteel.launcher.check;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Links a program's classes against Firesteel as the JVM would, but runs none of them. */
public final class ApiCheck {
  static final int MAX_CLASS_BYTES = 32 << 20;

  private static final String SPARK = "org/apache/spark/";

  private final Map<String, Optional<ClassShape>> shapes = new HashMap<>();

  private ApiCheck(List<ScannedClass> program) {
    for (ScannedClass scanned : program) {
      shapes.putIfAbsent(scanned.name(), Optional.of(scanned.shape()));
    }
  }

  /** Each class or member of Spark that the jars use and Firesteel lacks, with its users. */
  public static Map<String, SortedSet<String>> missingFrom(List<Path> jars) throws IOException {
    List<ScannedClass> program = new ArrayList<>();
    for (Path jar : jars) {
      program.addAll(scan(jar));
    }
    ApiCheck check = new ApiCheck(program);
    Map<String, SortedSet<String>> missing = new TreeMap<>();
    for (ScannedClass user : program) {
      for (Reference reference : user.references()) {
        if (check.isMissingFromSpark(reference)) {
          missing
              .computeIfAbsent(reference.describe(), member -> new TreeSet<>())
              .add(user.name().replace('/', '.'));
        }
      }
    }
    return missing;
  }

  private static List<ScannedClass> scan(Path jar) throws IOException {
    List<ScannedClass> classes = new ArrayList<>();
    try (ZipFile file = new ZipFile(jar.toFile())) {
      // A copy of Spark inside the jar is no part of the program, and no substitute for what we
      // lack.
      boolean bundlesSpark = file.getEntry(SPARK + "SparkContext.class") != null;
      for (ZipEntry entry : Collections.list(file.entries())) {
        if (entry.getName().endsWith(".class")
            && !(bundlesSpark && entry.getName().startsWith(SPARK))) {
          classes.add(scan(file, entry));
        }
      }
    } catch (IOException e) {
      throw new IOException("Cannot read " + jar + " as a jar: " + e.getMessage(), e);
    }
    if (classes.isEmpty()) {
      throw new IOException(jar + " has no classes to check. Is it the right jar?");
    }
    return classes;
  }

  private static ScannedClass scan(ZipFile file, ZipEntry entry) throws IOException {
    try (InputStream content = file.getInputStream(entry)) {
      byte[] classFile = content.readNBytes(MAX_CLASS_BYTES);
      if (content.read() >= 0) {
        throw new IOException(entry + " is larger than " + MAX_CLASS_BYTES + " bytes.");
      }
      return ScannedClass.read(classFile);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new IOException(entry + " is damaged, or made for too new a Java (" + e + ").", e);
    }
  }

  private boolean isMissingFromSpark(Reference reference) {
    Optional<ClassShape> owner = shapeOf(reference.owner());
    if (owner.isEmpty()) {
      return reference.owner().startsWith(SPARK);
    }
    if (reference instanceof Reference.ToMember use) {
      return use.member().isConstructor()
          ? use.owner().startsWith(SPARK) && !owner.get().members().contains(use.member())
          : isMissingFromHierarchy(use);
    }
    return false;
  }

  /** A program's own subclass may be the name under which it calls one of Spark's methods. */
  private boolean isMissingFromHierarchy(Reference.ToMember use) {
    boolean inheritsFromSpark = false;
    Set<String> seen = new HashSet<>(Set.of(use.owner()));
    Deque<String> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      String name = waiting.remove();
      Optional<ClassShape> shape = shapeOf(name);
      // An unknown supertype may have the member. If it is Spark's, it is reported by itself.
      if (shape.isEmpty() || shape.get().members().contains(use.member())) {
        return false;
      }
      inheritsFromSpark |= name.startsWith(SPARK);
      shape.get().supertypes().stream().filter(seen::add).forEach(waiting::add);
    }
    return inheritsFromSpark;
  }

  private Optional<ClassShape> shapeOf(String name) {
    return shapes.computeIfAbsent(name, ClassShape::ofInstalled);
  }
}
