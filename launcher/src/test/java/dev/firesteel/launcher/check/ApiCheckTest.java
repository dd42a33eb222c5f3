package dev.firesteel.launcher.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.firesteel.launcher.check.ApiCheck.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApiCheckTest {
  /** Parts of Spark's API, some of which Firesteel has too; and a library with a dependency. */
  private static final Map<String, String> SOURCES =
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
          "SQLContext",
          """
          package org.apache.spark.sql;
          public class SQLContext { public static SQLContext active() { return null; } }
          """,
          "Absent",
          "package absent; public class Absent extends RuntimeException { public static void call() {} }",
          "Tools",
          """
          package lib;
          import absent.Absent;
          public class Tools {
            public interface Step { void take(); }
            public static class Safe implements Step { public void take() {} }
            public static class Risky implements Step { public void take() { Absent.call(); } }
            public static class Task implements Runnable { public void run() { Absent.call(); } }
            public static class Early { static { Absent.call(); } public static int count; }
            public static class Child extends Absent { public static void touch() {} }
            public static class Catches {
              public static void touch() {}
              static void never() { try { touch(); } catch (Absent e) {} }
            }
            public interface Helper { void help(); }
            public static class Hidden implements Helper { public void help() { Absent.call(); } }
            public static Helper made() { return (Helper) System.getProperties().get("helper"); }
            public static void safe() {}
            public static void risky() { Absent.call(); }
            public static void run(Step step) { step.take(); }
            public static Runnable later() { return () -> Absent.call(); }
          }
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
              Runnable byReference = SQLContext::active;
              int field = SparkConf.LIMIT;
              long otherReturnType = new SparkConf(1).getAppId();
            }
            class Other { SQLContext[] sessions; }
            """);

    assertThat(missing)
        .containsOnlyKeys(
            "org.apache.spark.sql.SQLContext",
            "org.apache.spark.sql.SQLContext.active()",
            "org.apache.spark.SparkConf.LIMIT",
            "org.apache.spark.SparkConf.getAppId()",
            "new org.apache.spark.SparkConf(int)");
    assertThat(missing.get("org.apache.spark.sql.SQLContext")).containsExactly("Other");
  }

  @Test
  void followsCallsThroughTheProgramsSubclasses() throws IOException {
    assertThat(
            check(
                "class App extends SparkConf { void own() {} void run() { own(); validateSettings(); } }"))
        .containsOnlyKeys("App.validateSettings()");
  }

  @Test
  void listsAnyLibraryThatTheClassPathLacks() throws IOException {
    assertThat(check("class App { void run() { absent.Absent.call(); } }"))
        .containsOnlyKeys("absent.Absent.call()");
  }

  @Test
  void aCopyOfSparkInTheJarComesAfterFiresteel() throws IOException {
    compile(
        "class App { Object session = SQLContext.active(); long id = new SparkConf().getAppId(); }");

    assertThat(run(pack("app.jar", "App.class", "org"), List.of()).missing())
        .containsOnlyKeys("org.apache.spark.SparkConf.getAppId()");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Tools.risky();",
        "Tools.run(new Tools.Risky());",
        "new Thread(new Tools.Task());",
        "Tools.later();",
        "Tools.made().help();",
        "Tools.Early.count++;",
        "Tools.Child.touch();",
        "Tools.Catches.touch();",
        "Object type = Tools.Task.class;",
        "String name = \"lib.Tools$Task\";",
        "java.util.ServiceLoader.load(Tools.Step.class).forEach(step -> step.take());"
      })
  void followsTheProgramIntoALibrary(String statement) throws IOException {
    compile("import lib.Tools; class App { void run() { " + statement + " } }");
    Files.writeString(
        Files.createDirectories(folder.resolve("classes/META-INF/services"))
            .resolve("lib.Tools$Step"),
        "lib.Tools$Risky # the only one\r\n");

    Findings findings =
        run(pack("app.jar", "App.class"), List.of(pack("lib.jar", "lib", "META-INF")));

    assertThat(findings.missing())
        .isNotEmpty()
        .allSatisfy(
            (missing, users) -> {
              assertThat(missing).startsWith("absent.Absent");
              assertThat(users).anyMatch(user -> user.endsWith("(reached from App)"));
            });
  }

  @Test
  void tellsApartWhatTheProgramCannotReachInALibraryOrInItsOwnJar() throws IOException {
    compile(
        "import lib.Tools; class App { void run() { Tools.safe(); Tools.run(new Tools.Safe()); } }");
    Path fat = pack("fat.jar", "App.class", "lib");

    for (Findings findings :
        List.of(
            run(pack("app.jar", "App.class"), List.of(pack("lib.jar", "lib"))),
            ApiCheck.run(
                new Target(List.of(fat), List.of(), Optional.of("App"), List.of(), false)))) {
      assertThat(findings.isClear()).isTrue();
      assertThat(findings.unreachable().values())
          .singleElement()
          .isEqualTo(Set.of("absent.Absent"));
    }
    assertThat(run(fat, List.of()).isClear()).as("with no main class").isFalse();
    assertThat(
            ApiCheck.run(
                    new Target(
                        List.of(fat),
                        List.of(),
                        Optional.of("App"),
                        List.of("other, lib.Tools$Task"),
                        false))
                .isClear())
        .as("with a class in a setting")
        .isFalse();
  }

  @Test
  void excusesOnlyAnOptionalDependencyOfALibraryThatSparkAloneUses() throws IOException {
    Path helper =
        Files.writeString(
            folder.resolve("Helper.java"),
            "package org.apache.spark; public class Helper { public static void help() { lib.Tools.risky(); } }");
    String viaSpark = "org.apache.spark.Helper.help();";
    String optional = "other;version=\"[1,2)\",absent;version=\"[3,5)\";resolution:=optional";

    Findings excused = checkWithSpark(viaSpark, helper, optional);
    assertThat(excused.isClear()).isTrue();
    assertThat(excused.optional().values()).containsExactly(new TreeSet<>(Set.of("absent.Absent")));
    assertThat(checkWithSpark(viaSpark, helper, "absent,other;resolution:=optional").isClear())
        .as("when it is not optional")
        .isFalse();
    assertThat(checkWithSpark(viaSpark + "lib.Tools.safe();", helper, optional).isClear())
        .as("when the program uses the library too")
        .isFalse();
  }

  private Findings checkWithSpark(String statements, Path helper, String imports)
      throws IOException {
    compile("class App { void run() { " + statements + " } }", helper);
    Path library = pack("lib.jar", "lib");
    Path manifest =
        Files.writeString(folder.resolve("manifest"), "Import-Package: " + imports + "\n");
    run("jar", List.of("ufm", library.toString(), manifest.toString()));
    return run(pack("app.jar", "App.class"), List.of(pack("spark.jar", "org"), library));
  }

  @Test
  void aLibraryOfFiresteelsHidesTheProgramsCopyUnlessThatGoesFirst() throws IOException {
    Path own =
        Files.writeString(
            folder.resolve("Label.java"),
            "package org.objectweb.asm; public class Label { public static void newer() {} }");
    compile("class App { void run() { org.objectweb.asm.Label.newer(); } }", own);
    List<Path> jars = List.of(pack("app.jar", "App.class", "org/objectweb"));

    assertThat(run(jars.get(0), List.of()).missing())
        .containsOnlyKeys("org.objectweb.asm.Label.newer()");
    assertThat(
            ApiCheck.run(new Target(jars, List.of(), Optional.empty(), List.of(), true)).missing())
        .isEmpty();
  }

  @Test
  void refusesWhatIsNoProgram() throws IOException {
    Path text =
        Files.writeString(
            Files.createDirectory(folder.resolve("classes")).resolve("App.class"),
            "this is no class file");

    assertThatIOException()
        .isThrownBy(() -> run(text, List.of()))
        .withMessageContaining("as a jar");
    assertThatIOException()
        .isThrownBy(() -> run(pack("app.jar", "."), List.of()))
        .withMessageContaining("App.class is damaged");
  }

  private Map<String, SortedSet<String>> check(String program) throws IOException {
    compile(program);
    String[] own =
        folder.resolve("classes").toFile().list((parent, name) -> name.endsWith(".class"));
    return run(pack("app.jar", own), List.of()).missing();
  }

  private static Findings run(Path program, List<Path> libraries) throws IOException {
    return ApiCheck.run(
        new Target(List.of(program), libraries, Optional.empty(), List.of(), false));
  }

  private void compile(String program, Path... moreSources) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-d", folder.resolve("classes").toString()));
    List.of(moreSources).forEach(source -> arguments.add(source.toString()));
    for (var source : SOURCES.entrySet()) {
      arguments.add(
          Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue())
              .toString());
    }
    String imports = "import org.apache.spark.SparkConf; import org.apache.spark.sql.SQLContext;";
    arguments.add(Files.writeString(folder.resolve("App.java"), imports + program).toString());
    run("javac", arguments);
  }

  private Path pack(String name, String... entries) {
    Path jar = folder.resolve(name);
    List<String> arguments = new ArrayList<>(List.of("cf", jar.toString()));
    List.of(entries)
        .forEach(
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
