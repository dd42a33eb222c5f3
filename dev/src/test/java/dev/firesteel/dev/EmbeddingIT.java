package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.dev.Command.Outcome;
import dev.firesteel.dev.programs.SetsLogLevel;
import dev.firesteel.dev.programs.SumsByParity;
import dev.firesteel.dev.programs.TriesHadoop;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program gets that depends on firesteel-core and nothing else. */
class EmbeddingIT {
  private final List<Path> coreJars = new ArrayList<>();
  private final List<Path> classPath = new ArrayList<>();

  @TempDir Path scratch;

  @BeforeEach
  void assembleClassPath() throws Exception {
    Path target = Project.ROOT.resolve("core/target");
    Project.distributionJars().stream()
        .filter(jar -> jar.getFileName().toString().startsWith("firesteel-core"))
        .forEach(coreJars::add);
    for (String jar :
        Files.readString(target.resolve("runtime-class-path.txt")).split(File.pathSeparator)) {
      coreJars.add(Path.of(jar));
    }
    classPath.addAll(coreJars);
    classPath.add(Jars.ofPrograms(scratch.resolve("app.jar")));
  }

  @Test
  void takesAtMost25JarsAndNoLoggingBackend() throws Exception {
    assertThat(coreJars).hasSizeLessThanOrEqualTo(25);
    try (URLClassLoader loader = childLoader()) {
      assertThat(loader.getResource("META-INF/services/org.slf4j.spi.SLF4JServiceProvider"))
          .isNull();
    }
  }

  @Test
  void aLocalJobLoadsNoHadoopClassNorCodecAndTheJvmWarnsOfNothing() throws Exception {
    Outcome outcome =
        Command.java(scratch, classPath)
            .with("-Xlog:class+load:file=classes.log", SumsByParity.class.getName())
            .run();

    assertThat(outcome.lines()).containsExactly(SumsByParity.RESULT);
    assertThat(outcome.err().lines()).allMatch(line -> line.startsWith("SLF4J"));
    assertThat(Files.readAllLines(scratch.resolve("classes.log")))
        .anyMatch(line -> line.contains("org.apache.spark.api.java.JavaPairRDD"))
        .noneMatch(line -> line.contains("org.apache.hadoop"))
        .noneMatch(line -> line.contains("net.jpountz") || line.contains("com.github.luben"));
  }

  @Test
  void withoutHadoopFilesWorkAndEachHadoopCallSaysWhatToAdd() throws Exception {
    assertThat(Command.java(scratch, classPath).with(TriesHadoop.class.getName()).run().lines())
        .hasSize(6)
        .startsWith("[a]", "Hadoop is next")
        .filteredOn(line -> line.contains("Add dev.firesteel:firesteel-hadoop"))
        .hasSize(4);
  }

  @Test
  void withTheBridgeLocalFilesStillLoadNoHadoopClass() throws Exception {
    List<Path> jars = new ArrayList<>(Project.distributionJars());
    jars.add(scratch.resolve("app.jar"));

    List<String> lines =
        Command.java(scratch, jars)
            .with("-Xlog:class+load", TriesHadoop.class.getName())
            .run()
            .lines();

    assertThat(lines.subList(0, lines.indexOf("Hadoop is next")))
        .contains("[a]")
        .noneMatch(line -> line.contains("org.apache.hadoop"));
    assertThat(lines).noneMatch(line -> line.contains("Add dev.firesteel:firesteel-hadoop"));
  }

  @Test
  void reflectionOverTheApiWorks() throws Exception {
    List<String> types =
        Files.readAllLines(Project.CONFORMANCE.resolve("api/rdd.txt")).stream()
            .filter(line -> !line.startsWith(" ") && !line.contains(".launcher."))
            .map(line -> line.split(" ")[1])
            .toList();
    try (URLClassLoader loader = childLoader()) {
      assertThat(types)
          .isNotEmpty()
          .allSatisfy(
              name ->
                  assertThat(loader.loadClass(name).getMethods())
                      .allSatisfy(
                          method ->
                              assertThat(method.toGenericString()).contains(method.getName())));
    }
  }

  @Test
  void runsUnderAChildClassLoader() throws Exception {
    try (URLClassLoader loader = childLoader()) {
      Callable<?> job =
          (Callable<?>)
              loader.loadClass(SumsByParity.class.getName()).getConstructor().newInstance();
      FutureTask<?> result = new FutureTask<>(job);
      Thread host = new Thread(result);
      host.setContextClassLoader(loader);
      host.start();

      assertThat(result.get()).isEqualTo(SumsByParity.RESULT);
    }
  }

  @Test
  void localClusterSaysWhichJarItNeeds() throws Exception {
    Outcome outcome =
        Command.java(scratch, classPath)
            .with("-Dspark.master=local-cluster[1,1,1024]", SumsByParity.class.getName())
            .run();

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err()).contains("firesteel-deploy");
  }

  @Test
  void runsWithRealSparkBehindIt() throws Exception {
    classPath.addAll(Project.outsideJars("spark-core_2.13"));

    assertThat(Command.java(scratch, classPath).with(SumsByParity.class.getName()).run().exitCode())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "logback-classic logback-core",
        "log4j-slf4j2-impl log4j-api log4j-core",
        "slf4j-jdk14"
      })
  void theLogLevelLeavesTheHostsLoggersAlone(String backend) throws Exception {
    classPath.addAll(Project.outsideJars(backend.split(" ")));

    assertThat(Command.java(scratch, classPath).with(SetsLogLevel.class.getName()).run().lines())
        .contains("engine true", "host false");
  }

  private URLClassLoader childLoader() throws Exception {
    List<URL> urls = new ArrayList<>();
    for (Path jar : classPath) {
      urls.add(jar.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }
}
