package dev.firesteel.launcher.check;

import dev.firesteel.launcher.check.ClassCode.Body;
import dev.firesteel.launcher.check.Reference.Member;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Follows a program's calls into its libraries, method by method, and notes what is missing on the
 * way. It errs towards reaching too much.
 *
 * <p>A virtual call reaches that method in every class of which reached code makes an object.
 * Firesteel's and the JDK's code is not followed, so whatever overrides a method of theirs counts
 * as called. Reflection is taken to make an object of each class that reached code names in a class
 * literal or a text, or that provides a service which it names.
 */
final class Reachability {
  private static final Member INITIALIZER = new Member("<clinit>", "()V", true);
  private static final Member PLAIN_CONSTRUCTOR = new Member("<init>", "()V", false);
  private static final Set<String> SERIALIZATION_HOOKS =
      Set.of("readObject", "readObjectNoData", "readResolve", "writeObject", "writeReplace");

  /** A use of something missing, by a class to which the program's class {@code origin} leads. */
  record Gap(Reference missing, String user, String origin) {}

  private record Visit(String user, Body body, String origin) {}

  final Set<Gap> gaps = new LinkedHashSet<>();

  /** The classes of the jars that would be loaded, each with an origin. */
  final Map<String, String> loaded = new LinkedHashMap<>();

  private final Linker linker;
  private final List<CheckedJar> jars;
  private final Set<String> program;
  private final Predicate<String> isFollowed;
  private final Map<String, ClassCode> codeByClass = new HashMap<>();
  private final Set<Body> visited = new HashSet<>();
  private final Deque<Visit> toVisit = new ArrayDeque<>();
  private final Map<String, String> programsReceivers = new LinkedHashMap<>();
  private final Set<String> named = new HashSet<>();
  private final Map<String, Set<String>> createdBySupertype = new HashMap<>();
  private final Map<String, Set<Member>> virtualCallsByOwner = new HashMap<>();

  private Reachability(
      Linker linker, List<CheckedJar> jars, Set<String> program, Predicate<String> isFollowed) {
    this.isFollowed = isFollowed;
    this.linker = linker;
    this.jars = jars;
    this.program = program;
  }

  /**
   * @param program classes that may run in full
   * @param isFollowed whether to look into a class's code
   */
  static Reachability from(
      Set<String> program, Linker linker, List<CheckedJar> jars, Predicate<String> isFollowed) {
    Reachability reach = new Reachability(linker, jars, program, isFollowed);
    for (String name : program) {
      reach
          .codeOf(name)
          .ifPresent(
              code -> {
                reach.schedule(name, code.declarations, name);
                code.methods.values().forEach(body -> reach.schedule(name, body, name));
              });
    }
    program.forEach(name -> reach.create(name, name));
    reach.visitAll();
    for (Map.Entry<String, String> receiver : List.copyOf(reach.programsReceivers.entrySet())) {
      reach.createAnySubtype(receiver.getKey(), receiver.getValue());
      reach.visitAll();
    }
    return reach;
  }

  private void visitAll() {
    while (!toVisit.isEmpty()) {
      visit(toVisit.remove());
    }
  }

  /** The program calls an object of that type. If nothing has made one, reflection must have. */
  private void createAnySubtype(String type, String origin) {
    if (setOf(createdBySupertype, type).isEmpty()) {
      jars.stream()
          .flatMap(jar -> jar.classNames().stream())
          .filter(name -> linker.hierarchyOf(name).contains(type))
          .forEach(name -> createByName(name, origin));
    }
  }

  private void visit(Visit visit) {
    String origin = visit.origin();
    Body body = visit.body();
    for (Reference reference : body.references) {
      if (linker.lacks(reference)) {
        gaps.add(new Gap(reference, visit.user(), origin));
        continue;
      }
      load(reference.owner(), origin);
      if (reference instanceof Reference.ToMember use) {
        use(use, origin);
        if (use.use() == Reference.Use.VIRTUAL_CALL
            && program.contains(visit.user())
            && linker.jarOf(use.owner()).isPresent()) {
          programsReceivers.putIfAbsent(use.owner(), origin);
        }
      }
    }
    body.created.forEach(name -> create(name, origin));
    for (String name : body.classLiterals) {
      if (linker.jarOf(name).isPresent()
          && linker.shapeOf(name).orElseThrow().members().contains(PLAIN_CONSTRUCTOR)) {
        create(name, origin);
        call(name, PLAIN_CONSTRUCTOR, origin);
      }
    }
    if (body.loadsClassesByName || program.contains(visit.user())) {
      body.texts.forEach(text -> createByName(text.replace('.', '/'), origin));
    }
  }

  private void use(Reference.ToMember use, String origin) {
    if (use.member().isStatic()) {
      linker.declarers(use.owner(), use.member()).forEach(name -> initialize(name, origin));
    }
    call(use.owner(), use.member(), origin);
    if (use.use() == Reference.Use.VIRTUAL_CALL
        && setOf(virtualCallsByOwner, use.owner()).add(use.member())) {
      setOf(createdBySupertype, use.owner()).forEach(name -> call(name, use.member(), origin));
    }
  }

  private void load(String name, String origin) {
    if (!named.add(name)) {
      return;
    }
    // DriverManager's callers never name the service that it loads.
    String service = name.equals("java/sql/DriverManager") ? "java/sql/Driver" : name;
    jars.forEach(jar -> jar.providersOf(service).forEach(found -> createByName(found, origin)));
    if (linker.jarOf(name).isEmpty()) {
      return;
    }
    for (String supertype : linker.hierarchyOf(name)) {
      if (linker.shapeOf(supertype).isEmpty()) {
        gaps.add(new Gap(new Reference.ToClass(supertype), name, originOf(name, origin)));
      } else if (linker.jarOf(supertype).isPresent()) {
        loaded.putIfAbsent(supertype, originOf(supertype, origin));
      }
    }
  }

  private void initialize(String name, String origin) {
    for (String type : linker.hierarchyOf(name)) {
      codeOf(type)
          .map(code -> code.methods.get(INITIALIZER))
          .ifPresent(body -> schedule(type, body, origin));
    }
  }

  private void createByName(String name, String origin) {
    codeOf(name)
        .ifPresent(
            code -> {
              create(name, origin);
              code.methods.keySet().stream()
                  .filter(Member::isConstructor)
                  .forEach(constructor -> call(name, constructor, origin));
            });
  }

  private void create(String name, String origin) {
    if (linker.jarOf(name).isEmpty() || setOf(createdBySupertype, name).contains(name)) {
      return;
    }
    Set<String> hierarchy = linker.hierarchyOf(name);
    hierarchy.forEach(type -> setOf(createdBySupertype, type).add(name));
    load(name, origin);
    initialize(name, origin);
    for (String type : hierarchy) {
      Optional<ClassShape> installed = linker.shapeOf(type).filter(ClassShape::isInstalled);
      for (Member method :
          installed.map(ClassShape::members).orElse(setOf(virtualCallsByOwner, type))) {
        if (!method.isStatic() && !method.isConstructor()) {
          call(name, method, origin);
        }
      }
      if (linker.hierarchyOf(type).contains("java/io/Serializable")) {
        codeOf(type).ifPresent(code -> serialize(type, code, origin));
      }
    }
  }

  private void serialize(String name, ClassCode code, String origin) {
    schedule(name, code.declarations, origin);
    code.methods.forEach(
        (method, body) -> {
          if (SERIALIZATION_HOOKS.contains(method.name())) {
            schedule(name, body, origin);
          }
        });
  }

  private void call(String receiver, Member method, String origin) {
    for (String declarer : linker.declarers(receiver, method)) {
      codeOf(declarer)
          .map(code -> code.methods.get(method))
          .ifPresent(body -> schedule(declarer, body, origin));
    }
  }

  private void schedule(String user, Body body, String origin) {
    if (visited.add(body)) {
      toVisit.add(new Visit(user, body, originOf(user, origin)));
    }
  }

  private String originOf(String name, String origin) {
    return program.contains(name) ? name : origin;
  }

  private Optional<ClassCode> codeOf(String name) {
    return linker
        .jarOf(name)
        .filter(jar -> isFollowed.test(name))
        .map(jar -> codeByClass.computeIfAbsent(name, unread -> jar.read(name, ClassCode::read)));
  }

  private static <T> Set<T> setOf(Map<String, Set<T>> sets, String key) {
    return sets.computeIfAbsent(key, absent -> new LinkedHashSet<>());
  }
}
