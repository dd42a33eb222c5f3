package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the programs in {@code dev/conformance} on the distribution. The system property {@code
 * conformance} narrows them to a comma list of folders and programs.
 */
class ConformanceIT {

  private static final List<String> DEFAULT_MASTERS =
      List.of("local[2]", "local-cluster[2,1,1024]");
  private static final String SELECTION = System.getProperty("conformance", "");

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"rdd.txt", "hadoop.txt", "scala.txt"})
  void everyListedMemberOfSparksApiLinks(String list) throws Exception {
    Path api = Project.CONFORMANCE.resolve("api");
    int members = Files.readAllLines(api.resolve(list)).size();

    assertThat(
            Command.java(scratch, Project.distributionJars())
                .with(api.resolve("Linker.java"), api.resolve(list))
                .run()
                .lines())
        .containsExactly(members + " passed, 0 failed");
  }

  @TestFactory
  List<DynamicTest> startup() throws Exception {
    return programsIn("startup");
  }

  @TestFactory
  List<DynamicTest> apps() throws Exception {
    return programsIn("apps");
  }

  @TestFactory
  @Tag("slow")
  List<DynamicTest> faults() throws Exception {
    return programsIn("faults");
  }

  @TestFactory
  @Tag("slow")
  List<DynamicTest> meaning() throws Exception {
    return programsIn("meaning");
  }

  @TestFactory
  @Tag("slow")
  List<DynamicTest> reported() throws Exception {
    return programsIn("reported");
  }

  /** Compiled against Spark, and run without any of its jars. */
  @TestFactory
  @Tag("slow")
  List<DynamicTest> scala() throws Exception {
    return programsIn("scala");
  }

  @TestFactory
  @Tag("slow")
  List<DynamicTest> scalaBuiltAgainstSpark3() throws Exception {
    return programsIn("scala", PublishedJars.SPARK_3, "local[2]"::equals);
  }

  /** With Spark's own jars behind ours. */
  @TestFactory
  @Tag("slow")
  List<DynamicTest> libraries() throws Exception {
    return programsIn("libraries");
  }

  private List<DynamicTest> programsIn(String group) throws Exception {
    return programsIn(group, PublishedJars.SPARK_4, master -> true);
  }

  private List<DynamicTest> programsIn(String group, String spark, Predicate<String> isWanted)
      throws Exception {
    Map<List<String>, List<Program>> byLibraries = new LinkedHashMap<>();
    for (Path file : Project.filesIn(Project.CONFORMANCE.resolve(group), "")) {
      if (!file.toString().endsWith(".expected")) {
        Program program = new Program(file);
        byLibraries
            .computeIfAbsent(program.header("libraries"), first -> new ArrayList<>())
            .add(program);
      }
    }
    List<DynamicTest> tests = new ArrayList<>();
    for (List<Program> together : byLibraries.values()) {
      List<Program> selected =
          together.stream()
              .filter(
                  program ->
                      Files.exists(program.expected())
                          && (isSelected(group) || isSelected(program.name())))
              .toList();
      List<Path> classPath = selected.isEmpty() ? List.of() : build(together, spark);
      for (Program program : selected) {
        List<String> masters = program.header("masters");
        for (String master : masters.isEmpty() ? DEFAULT_MASTERS : masters) {
          if (isWanted.test(master)) {
            tests.add(
                dynamicTest(
                    program.name() + " on " + master, () -> check(classPath, program, master)));
          }
        }
      }
    }
    return tests;
  }

  /** Returns the jar of programs that have one language and the same libraries, and then those. */
  private List<Path> build(List<Program> programs, String spark) throws Exception {
    List<Path> sources = programs.stream().map(Program::source).toList();
    List<Path> libraries = PublishedJars.of(programs.get(0).header("libraries"));
    Path folder = Files.createTempDirectory(scratch, "build");
    Path jar =
        programs.get(0).isScala()
            ? Jars.compileScala(
                sources, folder, libraries.isEmpty() ? PublishedJars.of(List.of(spark)) : libraries)
            : Jars.compileJava(sources, folder.resolve("programs.jar"), libraries);
    return Stream.concat(Stream.of(jar), libraries.stream()).toList();
  }

  private void check(List<Path> own, Program program, String master) throws Exception {
    System.out.println(program.name() + " on " + master);
    Path home = Files.createTempDirectory(scratch, program.name());
    Command.Outcome outcome =
        Command.java(
                home,
                Stream.concat(Stream.of(Project.DISTRIBUTION.resolve("jars/*")), own.stream())
                    .toList())
            .withVariable("SPARK_LOCAL_IP", "127.0.0.1")
            .with("-Xmx1g")
            .with(program.header("jvm").toArray())
            .with(
                "-D" + Project.NO_CLASS_DATA,
                "-Dspark.jars=" + own.get(0),
                program.name(),
                master,
                Files.createDirectory(home.resolve("data")))
            .run();
    assertThat(outcome.lines())
        .as("%s on %s, which logged:%n%s", program.name(), master, outcome.err())
        .containsExactlyElementsOf(Files.readAllLines(program.expected()));
  }

  private static boolean isSelected(String name) {
    return SELECTION.isEmpty() || List.of(SELECTION.split(",")).contains(name);
  }
}
