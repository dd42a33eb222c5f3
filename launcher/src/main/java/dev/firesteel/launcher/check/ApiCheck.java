package dev.firesteel.launcher.check;

import dev.firesteel.core.data.artifacts.UserClassLoader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Links a program's classes against its class path as the JVM would, but runs none of them. */
public final class ApiCheck {
  /** Spark's own packages, and those of the libraries that it relocates. */
  private static final Pattern SPARK = Pattern.compile("org/(apache/spark|sparkproject)/");

  /**
   * @param programJars hold the program's own code, and perhaps libraries too
   * @param mainClass if absent, each of those jars' own
   * @param settingValues may name classes that the engine is to load
   */
  public record Target(
      List<Path> programJars,
      List<Path> libraryJars,
      Optional<String> mainClass,
      Collection<String> settingValues,
      boolean userClassesFirst) {}

  private final Target target;
  private final List<CheckedJar> jars;
  private final Linker linker;
  private final Set<CheckedJar> onlySparkUses = new HashSet<>();
  private final Findings findings =
      new Findings(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());

  private ApiCheck(Target target, List<CheckedJar> jars) {
    this.target = target;
    this.jars = jars;
    linker = new Linker(jars, target.userClassesFirst());
  }

  public static Findings run(Target target) throws IOException {
    List<CheckedJar> jars = new ArrayList<>();
    try {
      Stream.concat(target.programJars().stream(), target.libraryJars().stream())
          .forEach(path -> jars.add(new CheckedJar(path)));
      return new ApiCheck(target, jars).check();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    } finally {
      for (CheckedJar jar : jars) {
        jar.close();
      }
    }
  }

  private Findings check() throws IOException {
    Set<String> program = programClasses();
    Reachability reach = Reachability.from(program, linker, jars, any -> true);
    findSparksLibraries(program);
    for (Reachability.Gap gap : reach.gaps) {
      note(gap.missing().describe(), gap.missing().owner(), gap.user(), gap.origin());
    }
    try (UserClassLoader loader =
        new UserClassLoader(ApiCheck.class.getClassLoader(), target.userClassesFirst())) {
      jars.forEach(jar -> loader.add(jar.path));
      reach.loaded.forEach((name, origin) -> verify(name, origin, loader));
    }
    for (CheckedJar jar : jars) {
      classesFrom(jar).forEach(name -> survey(jar, name, reach.loaded.keySet()));
    }
    return findings;
  }

  /** Spark ships these too without their optional dependencies, so its code cannot need those. */
  private void findSparksLibraries(Set<String> program) {
    List<CheckedJar> sparks = jars.stream().filter(CheckedJar::holdsSpark).toList();
    if (sparks.isEmpty()) {
      return;
    }
    Predicate<String> isSparks =
        name ->
            !program.contains(name)
                && SPARK.matcher(name).lookingAt()
                && sparks.contains(linker.jarOf(name).orElseThrow());
    onlySparkUses.addAll(jars.subList(target.programJars().size(), jars.size()));
    Reachability.from(program, linker, jars, isSparks.negate())
        .loaded
        .keySet()
        .forEach(name -> linker.jarOf(name).ifPresent(onlySparkUses::remove));
  }

  /** The classes that count as reachable in full. */
  private Set<String> programClasses() throws IOException {
    List<CheckedJar> own = jars.subList(0, target.programJars().size());
    Set<String> program = new TreeSet<>();
    for (CheckedJar jar : own) {
      if (jar.classNames().isEmpty()) {
        throw new IOException(jar.path + " has no classes to check. Is it the right jar?");
      }
      program.addAll(programClassesOf(jar));
    }
    if (target.mainClass().isPresent()) {
      String main = target.mainClass().get().replace('.', '/');
      if (linker.jarOf(main).isEmpty()) {
        throw new IOException("None of the jars has the class " + target.mainClass().get() + ".");
      }
      program.add(main);
    }
    if (program.isEmpty()) {
      own.forEach(jar -> program.addAll(classesFrom(jar)));
    }
    for (String value : target.settingValues()) {
      for (String item : value.split(",", -1)) {
        String name = item.strip().replace('.', '/');
        linker.jarOf(name).ifPresent(jar -> program.add(name));
      }
    }
    return program;
  }

  /** A jar may have libraries packed into it, which only its main class's package tells apart. */
  private List<String> programClassesOf(CheckedJar jar) {
    Optional<String> main =
        target.mainClass().or(jar::mainClass).map(name -> name.replace('.', '/'));
    // Spring Boot's main class is its own launcher, which finds the program by reflection.
    if (main.isPresent()
        && !main.get().startsWith("org/springframework/boot/loader/")
        && linker.jarOf(main.get()).isPresent()) {
      String owner = ownerOf(main.get());
      return classesFrom(jar).stream().filter(name -> ownerOf(name).equals(owner)).toList();
    }
    boolean holdsSpark = jar.holdsSpark();
    return classesFrom(jar).stream()
        .filter(name -> !(holdsSpark && SPARK.matcher(name).lookingAt()))
        .toList();
  }

  /** Such as {@code com/example}. Apache's packages are many projects', so each stands alone. */
  private static String ownerOf(String className) {
    List<String> parts = List.of(className.split("/"));
    int packages = parts.size() - 1;
    return String.join(
        "/",
        parts.subList(0, className.startsWith("org/apache/") ? packages : Math.min(2, packages)));
  }

  /** Without those that an earlier place on the class path hides. */
  private List<String> classesFrom(CheckedJar jar) {
    return jar.classNames().stream()
        .filter(name -> linker.jarOf(name).orElse(null) == jar)
        .toList();
  }

  /** The JVM's verifier loads classes even for methods that are never called. */
  private void verify(String name, String origin, ClassLoader loader) {
    try {
      // Asking for its fields links the class, and does not initialize it.
      var unused = Class.forName(name.replace('/', '.'), false, loader).getFields();
    } catch (ClassNotFoundException insideASpringBootJar) {
      // Its references have been checked, which has to do.
    } catch (LinkageError | SecurityException e) {
      String absent =
          e.getCause() instanceof ClassNotFoundException cause ? cause.getMessage() : null;
      String missing = absent != null ? absent : e.toString().lines().findFirst().orElseThrow();
      note(missing, missing.replace('.', '/'), name, origin);
    }
  }

  private void survey(CheckedJar jar, String name, Set<String> loaded) {
    if (linker.shapeOf(name).orElseThrow().isOldScala()) {
      // A Scala object's code is in a second class, which has no mark.
      boolean isLoaded = loaded.contains(name) || loaded.contains(name + "$");
      findings.oldScala().merge(jar.path, isLoaded, Boolean::logicalOr);
    }
    for (Reference reference : jar.read(name, ClassCode::read).allReferences()) {
      if (linker.lacks(reference) && !findings.missing().containsKey(reference.describe())) {
        boolean lacksOwner = linker.shapeOf(reference.owner()).isEmpty();
        Reference lacking = lacksOwner ? new Reference.ToClass(reference.owner()) : reference;
        if (!findings.has(lacking.describe())) {
          findings
              .unreachable()
              .computeIfAbsent(jar.path, first -> new TreeSet<>())
              .add(lacking.describe());
        }
      }
    }
  }

  private void note(String missing, String owner, String user, String origin) {
    CheckedJar jar = linker.jarOf(user).orElseThrow();
    if (onlySparkUses.contains(jar) && linker.shapeOf(owner).isEmpty() && jar.worksWithout(owner)) {
      findings
          .optional()
          .computeIfAbsent(jar.path, first -> new TreeSet<>())
          .add(owner.replace('/', '.'));
      return;
    }
    String route = user.equals(origin) ? user : user + " (reached from " + origin + ")";
    findings
        .missing()
        .computeIfAbsent(missing, first -> new TreeSet<>())
        .add(route.replace('/', '.'));
  }
}
