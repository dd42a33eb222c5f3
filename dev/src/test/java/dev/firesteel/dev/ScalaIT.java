package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.dev.Command.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scala programs that were compiled against Spark, under spark-submit. */
@Tag("slow")
class ScalaIT {
  private static final String NO_SQL = "Firesteel has no SQL, DataFrames or Datasets";
  private static final List<String> MLLIB = List.of("org.apache.spark:spark-mllib_2.13:4.3.0");
  private static final List<String> GRAPHX = List.of("org.apache.spark:spark-graphx_2.13:4.3.0");

  @TempDir static Path shared;
  private static Path jar;

  @TempDir Path scratch;

  @BeforeAll
  static void compile() throws Exception {
    jar =
        Jars.compileScala(
            List.of(Project.CONFORMANCE.resolve("submitted/Submitted.scala")),
            shared,
            PublishedJars.of(MLLIB));
  }

  @Test
  void startsFromASessionWithoutSparksJars() throws Exception {
    Files.writeString(scratch.resolve("words.txt"), "to be\nor not\n");

    Outcome outcome = submit("--class", "lines.Count", jar, "words.txt");

    assertThat(outcome.lines()).containsExactly("(true,south,7,true)", "List(2, 2, 2, 3)", "None");
    assertThat(outcome.err()).contains("lines.Count extends scala.App");
  }

  @Test
  void explainsALinkErrorIntoSql() throws Exception {
    Outcome outcome = submit("--class", "frames.Show", jar);

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.err()).contains(NO_SQL, "spark-submit --check");
  }

  @Test
  void checkNamesWhatNeedsSql() throws Exception {
    Outcome frames = submit("--check", "--class", "frames.Show", jar);
    Outcome lines = submit("--check", "--class", "lines.Count", jar);

    assertThat(frames.exitCode()).isNotZero();
    assertThat(frames.out()).contains("org.apache.spark.sql.SparkSession.implicits()", NO_SQL);
    assertThat(String.join("\n", lines.lines())).contains("Firesteel has every class and member");
  }

  @Test
  void trainsAModelAndExplainsThatSavingItNeedsSql() throws Exception {
    Outcome outcome = submit("--jars", jars(MLLIB), "--class", "models.Save", jar);

    assertThat(outcome.out()).as(outcome.err()).startsWith("List([2.0])");
    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.err()).contains(NO_SQL);
  }

  @Test
  void shipsSparksJarsToExecutorsAndKeepsThemBehindOurs() throws Exception {
    Outcome outcome =
        submit(
            "--master",
            "local-cluster[2,1,1024]",
            "-c",
            Project.NO_CLASS_DATA,
            "-c",
            "spark.driver.userClassPathFirst=true",
            "-c",
            "spark.executor.userClassPathFirst=true",
            "--jars",
            jars(GRAPHX),
            "--class",
            "graphs.Components",
            jar);

    assertThat(outcome.lines()).containsExactly("List((1,1), (2,1), (3,1), (7,7), (8,7))");
  }

  private static String jars(List<String> coordinates) throws Exception {
    return PublishedJars.of(coordinates).stream()
        .map(Path::toString)
        .collect(Collectors.joining(","));
  }

  private Outcome submit(Object... arguments) throws Exception {
    return new Command(scratch, Project.DISTRIBUTION.resolve("bin/spark-submit"))
        .withVariable("SPARK_CONF_DIR", scratch)
        .withVariable("SPARK_LOCAL_IP", "127.0.0.1")
        .with(arguments)
        .run();
  }
}
