package dev.firesteel.launcher.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiCheckTest {
  /** Parts of Spark's API, some of which Firesteel has too. */
  private static final Map<String, String> SPARK =
      Map.of(
          "SparkContext",
          "package org.apache.spark; public class SparkContext {}",
          "SparkConf",
          """
          package org.apache.spark;
          public class SparkConf {
            public static int LIMIT;
            public SparkConf() {}
            public SparkConf(int size) {}
            public SparkConf setMaster(String master) { return this; }
            public long getAppId() { return 0; }
            public void validateSettings() {}
          }
          """,
          "SparkSession",
          """
          package org.apache.spark.sql;
          public class SparkSession { public static SparkSession active() { return null; } }
          """);

  @TempDir Path folder;

  @Test
  void passesWhatFiresteelHas() throws IOException {
    assertThat(
            check(
                "class App extends SparkConf { Object run() { return setMaster(toString()).hashCode(); } }"))
        .isEmpty();
  }

  @Test
  void listsMissingClassesAndMembersWithTheirUsers() throws IOException {
    Map<String, SortedSet<String>> missing =
        check(
            """
            class App {
              Runnable byReference = SparkSession::active;
              int field = SparkConf.LIMIT;
              long otherReturnType = new SparkConf(1).getAppId();
            }
            class Other { SparkSession[] sessions; }
            """);

    assertThat(missing)
        .containsOnlyKeys(
            "org.apache.spark.sql.SparkSession",
            "org.apache.spark.sql.SparkSession.active()",
            "org.apache.spark.SparkConf.LIMIT",
            "org.apache.spark.SparkConf.getAppId()",
            "new org.apache.spark.SparkConf(int)");
    assertThat(missing.get("org.apache.spark.sql.SparkSession")).containsExactly("Other");
  }

  @Test
  void followsCallsThroughTheProgramsSubclasses() throws IOException {
    assertThat(
            check(
                "class App extends SparkConf { void own() {} void run() { own(); validateSettings(); } }"))
        .containsOnlyKeys("App.validateSettings()");
  }

  @Test
  void aCopyOfSparkInTheJarDoesNotCount() throws IOException {
    compile("class App { Object session = SparkSession.active(); }");

    assertThat(ApiCheck.missingFrom(List.of(pack(List.of(".")))))
        .containsOnlyKeys("org.apache.spark.sql.SparkSession.active()");
  }

  @Test
  void refusesWhatIsNoProgram() throws IOException {
    Path text =
        Files.writeString(
            Files.createDirectory(folder.resolve("classes")).resolve("App.class"),
            "this is no class file");

    assertThatIOException()
        .isThrownBy(() -> ApiCheck.missingFrom(List.of(text)))
        .withMessageContaining("as a jar");
    assertThatIOException()
        .isThrownBy(() -> ApiCheck.missingFrom(List.of(pack(List.of(".")))))
        .withMessageContaining("App.class is damaged");
  }

  private Map<String, SortedSet<String>> check(String program) throws IOException {
    compile(program);
    return ApiCheck.missingFrom(
        List.of(
            pack(
                List.of(
                    folder
                        .resolve("classes")
                        .toFile()
                        .list((parent, name) -> name.endsWith(".class"))))));
  }

  private void compile(String program) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-d", folder.resolve("classes").toString()));
    for (var source : SPARK.entrySet()) {
      arguments.add(
          Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue())
              .toString());
    }
    String imports = "import org.apache.spark.SparkConf; import org.apache.spark.sql.SparkSession;";
    arguments.add(Files.writeString(folder.resolve("App.java"), imports + program).toString());
    run("javac", arguments);
  }

  private Path pack(List<String> entries) {
    Path jar = folder.resolve("app.jar");
    List<String> arguments = new ArrayList<>(List.of("cf", jar.toString()));
    entries.forEach(
        entry -> arguments.addAll(List.of("-C", folder.resolve("classes").toString(), entry)));
    run("jar", arguments);
    return jar;
  }

  private static void run(String tool, List<String> arguments) {
    assertThat(
            ToolProvider.findFirst(tool)
                .orElseThrow()
                .run(System.out, System.err, arguments.toArray(String[]::new)))
        .isZero();
  }
}
