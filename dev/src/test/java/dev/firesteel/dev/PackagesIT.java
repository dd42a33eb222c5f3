package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.dev.Command.Outcome;
import dev.firesteel.dev.programs.ReadsSideFile;
import dev.firesteel.dev.programs.SumsByParity;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What spark-submit brings to a program, and how other people's jars get along with ours. */
class PackagesIT {
  private static final String CLUSTER = "local-cluster[1,1,1024]";
  private static final String GRAPHX = "org.apache.spark:spark-graphx_2.13:4.3.0";

  private Host host;
  private Path programs;

  @BeforeEach
  void makeHome(@TempDir Path scratch) throws Exception {
    host = new Host(scratch);
    programs = Jars.ofPrograms(host.home.resolve("programs.jar"));
  }

  @AfterEach
  void stopDaemons() throws Exception {
    host.close();
  }

  @Test
  void aProgramGetsItsPackagesAndNeitherTheResolverNorOurJackson() throws Exception {
    Path app =
        program(
            """
            for (String name : new String[] {
                "com/google/common/base/Splitter", "org/eclipse/aether/RepositorySystem", "com/fasterxml/jackson/core/JsonParser"}) {
              System.out.println(App.class.getResource("/" + name + ".class") != null);
            }
            """,
            List.of());

    assertThat(
            submit("--packages", "com.google.guava:guava:33.4.8-jre", "--class", "App", app)
                .lines())
        .containsExactly("true", "false", "false");
  }

  @Test
  void tasksReadAnArchiveUnderItsAliasAndThroughItsLinks() throws Exception {
    Path content = Files.createDirectories(host.home.resolve("content/bin"));
    Files.writeString(content.resolveSibling("tool-1.0"), "the tool");
    Files.createSymbolicLink(content.resolve("tool"), Path.of("../tool-1.0"));
    new Command(host.home, Path.of("tar"))
        .with("-czf", "my env.tgz", "-C", "content", ".")
        .run()
        .lines();

    Outcome outcome =
        submit(
            "--master",
            CLUSTER,
            "--archives",
            "my env.tgz#env",
            "--class",
            ReadsSideFile.class.getName(),
            programs,
            "env/bin/tool");

    assertThat(outcome.lines()).containsExactly("the tool");
    assertThat(submit("--archives", "absent.zip#env", programs).err())
        .contains("absent.zip, but there is no such file");
  }

  @Test
  void anOldNettyIsNamedAtOnceAndDoesNotMatterLocally() throws Exception {
    String netty =
        Command.classPath(PublishedJars.of(List.of("io.netty:netty-transport:4.1.138.Final")));
    String main = SumsByParity.class.getName();

    Outcome onCluster =
        submit("--driver-class-path", netty, "--master", CLUSTER, "--class", main, programs);

    assertThat(onCluster.exitCode()).isOne();
    assertThat(onCluster.err()).contains("needs Netty 4.2", "4.1.138.Final.jar");
    assertThat(submit("--driver-class-path", netty, "--class", main, programs).lines())
        .containsExactly(SumsByParity.RESULT);
  }

  @Test
  void theFirstOfTwoLoggingBackendsIsTakenWithoutAWarning() throws Exception {
    String backend =
        Command.classPath(PublishedJars.of(List.of("ch.qos.logback:logback-classic:1.5.18")));
    Path app =
        program(
            "System.out.println(org.slf4j.LoggerFactory.getILoggerFactory().getClass().getName());",
            List.of());

    Outcome outcome = submit("--driver-class-path", backend, "--class", "App", app);

    assertThat(outcome.lines()).containsExactly("ch.qos.logback.classic.LoggerContext");
    assertThat(outcome.err()).doesNotContain("SLF4J");
  }

  @Test
  @Tag("slow")
  void graphXRunsOnAStandaloneClusterInEitherModeAndPassesTheCheck() throws Exception {
    Path edges = Files.writeString(host.home.resolve("edges"), "1 2\n2 3\n7 8\n");
    Path app =
        program(
            """
            try (var sc = new org.apache.spark.api.java.JavaSparkContext()) {
              var level = org.apache.spark.storage.StorageLevel.MEMORY_ONLY();
              var graph = org.apache.spark.graphx.GraphLoader.edgeListFile(sc.sc(), args[0], false, 2, level, level);
              var firsts = graph.ops().connectedComponents().vertices().toJavaRDD().map(vertex -> (Long) vertex._2());
              java.nio.file.Files.writeString(java.nio.file.Path.of(args[1]), new java.util.TreeMap<>(firsts.countByValue()).toString());
            }
            """,
            PublishedJars.of(List.of(GRAPHX)));
    String master =
        Host.find(
            "is up.*(spark://[0-9.:]+[0-9])", host.script("sbin/start-master.sh").run().lines());
    host.script("sbin/start-worker.sh", master, "--cores", 2, "--memory", "3g").run().lines();

    for (String mode : List.of("client", "cluster")) {
      Path result = host.home.resolve(mode);
      submit(
              "--master",
              master,
              "--deploy-mode",
              mode,
              "--conf=spark.standalone.submit.waitAppCompletion=true",
              "--packages",
              GRAPHX,
              "--class",
              "App",
              app,
              edges,
              result)
          .lines();
      assertThat(result).hasContent("{1=3, 7=2}");
    }
    assertThat(submit("--check", "--packages", GRAPHX, "--class", "App", app).lines())
        .last()
        .asString()
        .startsWith("Firesteel has every");
  }

  private Path program(String main, List<Path> libraries) throws Exception {
    Path sources = Files.createTempDirectory(host.home, "app");
    Files.writeString(
        sources.resolve("App.java"),
        "public class App { public static void main(String[] args) throws Exception { %s } }"
            .formatted(main));
    return Jars.compile(sources, host.home, libraries.toArray(Path[]::new));
  }

  private Outcome submit(Object... arguments) throws Exception {
    return host.script("bin/spark-submit", arguments).run();
  }
}
