package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
  @ValueSource(strings = {"rdd.txt", "hadoop.txt"})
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
  List<DynamicTest> startup() throws IOException {
    return programsIn("startup");
  }

  @TestFactory
  List<DynamicTest> apps() throws IOException {
    return programsIn("apps");
  }

  @TestFactory
  @Tag("slow")
  List<DynamicTest> faults() throws IOException {
    return programsIn("faults");
  }

  @TestFactory
  @Tag("slow")
  List<DynamicTest> meaning() throws IOException {
    return programsIn("meaning");
  }

  private List<DynamicTest> programsIn(String group) throws IOException {
    Path folder = Project.CONFORMANCE.resolve(group);
    Path jar = Jars.compile(folder, scratch);
    List<DynamicTest> tests = new ArrayList<>();
    for (Path expected : Project.filesIn(folder, ".expected")) {
      String program = expected.getFileName().toString().replace(".expected", "");
      if (isSelected(group) || isSelected(program)) {
        List<String> masters = header(folder.resolve(program + ".java"), "masters");
        for (String master : masters.isEmpty() ? DEFAULT_MASTERS : masters) {
          tests.add(
              dynamicTest(program + " on " + master, () -> check(jar, program, master, expected)));
        }
      }
    }
    return tests;
  }

  private void check(Path jar, String program, String master, Path expected) throws Exception {
    System.out.println(program + " on " + master);
    Path home = Files.createTempDirectory(scratch, program);
    Command.Outcome outcome =
        Command.java(home, List.of(Project.DISTRIBUTION.resolve("jars/*"), jar))
            .withVariable("SPARK_LOCAL_IP", "127.0.0.1")
            .with("-Xmx1g")
            .with(header(expected.resolveSibling(program + ".java"), "jvm").toArray())
            .with(
                "-D" + Project.NO_CLASS_DATA,
                "-Dspark.jars=" + jar,
                program,
                master,
                Files.createDirectory(home.resolve("data")))
            .run();

    assertThat(outcome.lines())
        .as("%s on %s, which logged:%n%s", program, master, outcome.err())
        .containsExactlyElementsOf(Files.readAllLines(expected));
  }

  private static boolean isSelected(String name) {
    return SELECTION.isEmpty() || List.of(SELECTION.split(",")).contains(name);
  }

  /** The words of a line such as {@code // masters: a b} in a program's source. */
  private static List<String> header(Path source, String name) throws IOException {
    String start = "// " + name + ": ";
    return Files.readAllLines(source).stream()
        .filter(line -> line.startsWith(start))
        .flatMap(line -> Arrays.stream(line.substring(start.length()).split(" ")))
        .toList();
  }
}
