package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.core.cluster.jvm.DefaultFlags;
import dev.firesteel.dev.Command.Outcome;
import dev.firesteel.dev.programs.Ends;
import dev.firesteel.dev.programs.ReadsSideFile;
import dev.firesteel.dev.programs.SetsLogLevel;
import dev.firesteel.dev.programs.ShowSettings;
import dev.firesteel.dev.programs.SumsByParity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real scripts, from the archive, unpacked into a folder with spaces in its name. */
class SparkSubmitIT {
  private static final String CLUSTER = "local-cluster[2,1,1024]";

  @TempDir static Path shared;
  private static Path home;
  private static Path jar;

  @TempDir Path scratch;

  @BeforeAll
  static void unpack() throws Exception {
    home = Files.createDirectory(shared.resolve("my tools"));
    Path archive = Project.filesIn(Project.DISTRIBUTION.getParent(), ".tar.gz").get(0);
    new Command(shared, Path.of("tar"))
        .with("-xzf", archive, "--strip-components=1", "-C", home)
        .run()
        .lines();
    jar = Jars.ofPrograms(home.resolve("my app, v2.jar"));
  }

  @Test
  void countsWordsInExecutors() throws Exception {
    Files.writeString(scratch.resolve("some words.txt"), "to be or\nnot to  be\n");

    Outcome outcome =
        new Command(scratch, home.resolve("bin/run-example"))
            .with(
                "--master",
                CLUSTER,
                "-c",
                Project.NO_CLASS_DATA,
                "WordCount",
                "some words.txt",
                "the counts")
            .run();

    assertThat(outcome.lines()).isEmpty();
    List<String> counts = new ArrayList<>();
    for (Path part : Project.filesIn(scratch.resolve("the counts"), "")) {
      counts.addAll(Files.readAllLines(part));
    }
    assertThat(counts).containsExactlyInAnyOrder("to\t2", "be\t2", "or\t1", "not\t1");
    assertThat(outcome.err().lines())
        .hasSizeBetween(1, 30)
        .allMatch(line -> line.matches("(\\[executor \\d] )?[\\d:]{8} (INFO|WARN) \\w+: .+"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "xx_XX.UTF-8"})
  void readsANameBeyondAsciiWithoutAUsableLocale(String locale) throws Exception {
    // The shell makes the name, since this JVM may have no such locale either.
    new Command(scratch, Path.of("bash"))
        .with("-c", "name=$'caf\\xc3\\xa9.txt'; echo to > $name; \"$0\" WordCount $name out")
        .with(home.resolve("bin/run-example"))
        .withVariable("LC_ALL", "")
        .withVariable("LC_CTYPE", "")
        .withVariable("LANG", locale)
        .run()
        .lines();

    assertThat(scratch.resolve("out/_SUCCESS")).exists();
  }

  @Test
  void shipsTheJarAndFilesToExecutors() throws Exception {
    Files.writeString(scratch.resolve("side file.txt"), "beside");

    Outcome outcome =
        submit(
                "--master",
                CLUSTER,
                "-c",
                Project.NO_CLASS_DATA,
                "--files",
                "side*.txt",
                "--class",
                ReadsSideFile.class.getName(),
                jar,
                "side file.txt")
            .run();

    assertThat(outcome.lines()).containsExactly("beside");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void worksThroughALink(boolean intoTheCheckout) throws Exception {
    Path script = (intoTheCheckout ? Project.ROOT : home).resolve("bin/spark-submit");
    Path link = Files.createSymbolicLink(scratch.resolve("a link"), script);

    assertThat(new Command(scratch, link).with("--version").run().lines())
        .singleElement()
        .asString()
        .matches("Firesteel \\d.*");
    Files.delete(link);
  }

  @Test
  void usersTextStaysText() throws Exception {
    String text = "$(touch ran) `touch ran` * ; \"a  b\" \\";

    Outcome outcome =
        submit(
                "--name",
                text,
                "--driver-java-options",
                "'-Dtext=" + text + "'",
                jar,
                text,
                "",
                "--driver-memory",
                "5g")
            .run();

    assertThat(outcome.lines())
        .contains("spark.app.name=" + text, "option -Dtext=" + text, "option -Xmx1024m")
        .containsSequence("argument " + text, "argument ", "argument --driver-memory");
    assertThat(scratch.resolve("ran")).doesNotExist();
  }

  @Test
  void theDefaultsFileShapesTheDriversJvm() throws Exception {
    Files.writeString(
        scratch.resolve("spark-defaults.conf"),
        "\uFEFFspark.driver.memory 300\r\n\r\nspark.driver.extraClassPath = first one\r\nspark.app.name Zürich \r\n");

    Outcome outcome =
        submit("--driver-library-path", "/my libs", jar)
            .withVariable("SPARK_DRIVER_MEMORY", "2g")
            .run();

    assertThat(outcome.lines())
        .contains("option -Xmx300m", "first on the class path first one", "spark.app.name=Zürich")
        .anyMatch(line -> line.matches("libraries in .*/my libs:.*"));
  }

  @ParameterizedTest
  @CsvSource({
    "--supervise --driver-memory 300m, 1, -Xmx300m",
    "-c spark.ui.enabled=false -v --driver-memory=2g, 1, -Xmx2g",
    "--name spark.driver.memory, 1, -Xmx200m",
    "--driver-memory 300MiB, 2, -Xmx300m",
    "--driver-memory 300m --conf spark.driver.memory=2g, 2, -Xmx300m",
    "--conf=spark.driver.memory=300m, 2, -Xmx300m"
  })
  void startsASecondJvmOnlyWhenItHasTo(String flags, int jvms, String heap) throws Exception {
    Path java = Files.createDirectories(scratch.resolve("jdk/bin")).resolve("java");
    Files.writeString(
        java, "#!/bin/sh\necho started >> jvms\nexec \"$REAL_HOME/bin/java\" \"$@\"\n");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    Files.writeString(scratch.resolve("spark-defaults.conf"), "# spark.driver.memory 4g\n");
    Files.writeString(scratch.resolve("spark-env.sh"), "\uFEFFSPARK_DRIVER_MEMORY=200m\r\n");

    Outcome outcome =
        submit((Object[]) flags.split(" "))
            .with(jar)
            .withVariable("JAVA_HOME", scratch.resolve("jdk"))
            .withVariable("REAL_HOME", System.getProperty("java.home"))
            .run();

    assertThat(outcome.lines())
        .filteredOn(line -> line.matches("option (?!--add-opens=|--enable-native-access=).*"))
        .containsExactly("option " + heap);
    assertThat(Files.readAllLines(scratch.resolve("jvms"))).hasSize(jvms);
  }

  @ParameterizedTest
  @CsvSource({
    "throwing, 1, IllegalStateException: out of cheese",
    "exiting, 42, ''",
    "unlinked, 1, spark-submit --check"
  })
  void exitsAsTheProgramEnds(String how, int exitCode, String message) throws Exception {
    Outcome outcome = submit("--class", Ends.class.getName(), jar, how).run();

    assertThat(outcome.exitCode()).isEqualTo(exitCode);
    assertThat(outcome.err()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--class Absent           | 101 | Error: Failed to load class Absent.",
        "--class Main absent.jar  | 101 | absent.jar does not exist",
        "--bogus                  | 1   | Unrecognized option '--bogus'.",
        "--deploy-mode cluster    | 1   | Cluster deploy mode is not compatible with master",
        "--driver-memory lots     | 1   | spark.driver.memory cannot be 'lots'",
      })
  void refusesWithoutAStackTrace(String flags, int exitCode, String message) throws Exception {
    Outcome outcome = submit((Object[]) flags.split(" ")).with(jar).run();

    assertThat(outcome.exitCode()).isEqualTo(exitCode);
    assertThat(outcome.err()).containsOnlyOnce(message).doesNotContain("\tat ");
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void printsUsage() throws Exception {
    assertThat(submit("--help").run().lines())
        .anyMatch(line -> line.contains("--driver-memory SIZE"));
    assertThat(submit().run().exitCode()).isEqualTo(255);
  }

  @Test
  void verboseHidesSecrets() throws Exception {
    Outcome outcome =
        submit("-v", "-c", "spark.authenticate.secret=hunter2", "-c", "other=1", jar).run();

    assertThat(outcome.lines()).contains("spark.app.name=" + ShowSettings.class.getName());
    assertThat(outcome.err())
        .contains("spark.master=local[*]", "Ignoring non-Spark config property: other")
        .doesNotContain("hunter2");
  }

  @Test
  void warnsOnceAboutKeysWithNoEffect() throws Exception {
    Outcome outcome =
        submit(
                "-c",
                "spark.log.level=warn",
                "-c",
                "spark.task.maxFailure=2",
                "-c",
                "spark.sql.ansi=true")
            .with(
                "--master",
                CLUSTER,
                "-c",
                Project.NO_CLASS_DATA,
                "--executor-memory",
                "512m",
                "--executor-cores",
                "1",
                "--total-executor-cores",
                "2")
            .with("--class", SumsByParity.class.getName(), jar)
            .run();

    assertThat(outcome.lines()).containsExactly(SumsByParity.RESULT);
    assertThat(outcome.err().lines())
        .noneMatch(line -> line.contains(" INFO "))
        .filteredOn(line -> line.contains("no effect"))
        .singleElement()
        .asString()
        .endsWith(
            "no effect in Firesteel: spark.sql.ansi, spark.task.maxFailure (did you mean spark.task.maxFailures?)");
  }

  @Test
  void theLogLevelAppliesToTheWholeProgram() throws Exception {
    assertThat(submit("--class", SetsLogLevel.class.getName(), jar).run().lines())
        .containsExactly("engine true", "host true");
  }

  @Test
  void theLogTemplateWorksOnceItIsCopied() throws Exception {
    Files.copy(home.resolve("conf/log4j.properties.template"), scratch.resolve("log4j.properties"));

    Outcome outcome = submit("--class", SumsByParity.class.getName(), jar).run();

    assertThat(outcome.lines()).containsExactly(SumsByParity.RESULT);
    assertThat(outcome.err()).contains(" INFO [main] ");
  }

  @Test
  void checkPassesTheConformancePrograms() throws Exception {
    Path apps = Jars.compile(Project.CONFORMANCE.resolve("apps"), scratch);

    assertThat(submit("--check", apps).run().lines())
        .singleElement()
        .asString()
        .startsWith("Firesteel has every");
  }

  @Test
  void checkFailsAJarThatUsesSparksInternals() throws Exception {
    Outcome outcome =
        submit("--check", Project.outsideJars("spark-network-common_2.13").get(0)).run();

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.out())
        .contains("org.apache.spark.internal.SparkLogger", "used by org.apache.spark.network.");
  }

  @Test
  void checkFindsGuavaMissingUntilItIsGiven() throws Exception {
    Path guava = Project.outsideJars("guava").get(0);
    Path app =
        program(
            "System.out.println(com.google.common.base.Splitter.on(',').splitToList(\"a,b\"));",
            "",
            guava);

    Outcome without = submit("--check", app).run();

    assertThat(without.exitCode()).isOne();
    assertThat(without.out()).contains("com.google.common.base.Splitter.on(char)", "--jars");
    assertThat(submit("--class", "App", app).run().err()).contains("spark-submit --check");
    assertThat(submit("--check", "--jars", guava, app).run().lines())
        .last()
        .asString()
        .startsWith("Firesteel has every");
  }

  @Test
  void checkTellsWhatAProgramReachesInSparksOwnJar() throws Exception {
    Path spark = Project.outsideJars("spark-core_2.13").get(0);
    Path harmless =
        program(
            "new org.apache.spark.util.StatCounter(); new org.apache.spark.util.MutablePair<>();",
            "",
            spark);

    assertThat(submit("--check", "--jars", spark, harmless).run().lines())
        .anyMatch(line -> line.startsWith("Only code in spark-core_2.13.jar"));

    Path engine = program("new org.apache.spark.scheduler.DAGScheduler(null);", "", spark);
    Outcome outcome = submit("--check", "--jars", spark, engine).run();
    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.out())
        .contains("org.apache.spark.scheduler.DAGScheduler (reached from App)");
  }

  @Test
  void checkNamesAJarForScala212() throws Exception {
    Outcome outcome = submit("--check", Project.outsideJars("scopt_2.12").get(0)).run();

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.out()).contains("scopt_2.12.jar has classes that were built for Scala 2.12");
  }

  @Test
  void aClassThatImplementsScalasSerializableRunsOnExecutors() throws Exception {
    Path app =
        program(
            """
            var context = new org.apache.spark.api.java.JavaSparkContext(new org.apache.spark.SparkConf());
            System.out.println(context.parallelize(java.util.List.of(new App())).map(one -> one).collect().size());
            context.stop();
            """,
            "implements scala.Serializable");

    assertThat(submit("--check", app).run().lines()).hasSize(1);
    assertThat(
            submit("--master", CLUSTER, "-c", Project.NO_CLASS_DATA, "--class", "App", app)
                .run()
                .lines())
        .containsExactly("1");
  }

  @Test
  void theDriverOpensWhatAnExecutorDoesWithoutAWarning() throws Exception {
    Path app =
        program(
            "java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().forEach(System.out::println);",
            "");

    Outcome outcome =
        submit("--class", "App", app)
            .withVariable("JAVA_HOME", System.getProperty("java.home"))
            .run();

    assertThat(outcome.lines())
        .filteredOn(option -> option.startsWith("--add-opens"))
        .containsExactlyInAnyOrderElementsOf(DefaultFlags.openPackages());
    assertThat(outcome.err()).doesNotContain("WARNING");
  }

  /** A jar of one class, {@code App}. */
  private Path program(String main, String supertypes, Path... libraries) throws IOException {
    Path sources = Files.createTempDirectory(scratch, "app");
    Files.writeString(
        sources.resolve("App.java"),
        "public class App %s { public static void main(String[] args) { %s } }"
            .formatted(supertypes, main));
    return Jars.compile(sources, scratch, libraries);
  }

  @Test
  void refusesSparkAtTheFrontOfTheClassPath() throws Exception {
    Outcome outcome =
        submit("--driver-class-path", Project.outsideJars("spark-core_2.13").get(0), jar).run();

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err()).contains("spark-core is on the class path before Firesteel");
  }

  private Command submit(Object... arguments) {
    return new Command(scratch, home.resolve("bin/spark-submit"))
        .withVariable("SPARK_CONF_DIR", scratch)
        .with(arguments);
  }
}
