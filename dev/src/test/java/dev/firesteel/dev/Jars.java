package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.dev.programs.ShowSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Makes applications' jars with the JDK's tools. */
final class Jars {
  private Jars() {}

  /** The package {@code programs}, with {@link ShowSettings} as the main class. */
  static Path ofPrograms(Path jar) throws URISyntaxException {
    Path classes =
        Path.of(ShowSettings.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String folder = ShowSettings.class.getPackageName().replace('.', '/');
    run(
        "jar",
        List.of(
            "cfe", jar.toString(), ShowSettings.class.getName(), "-C", classes.toString(), folder));
    return jar;
  }

  /** The sources in a folder, compiled against the distribution and any libraries. */
  static Path compile(Path sources, Path scratch, Path... libraries) throws IOException {
    return compileJava(
        Project.filesIn(sources, ".java"),
        scratch.resolve(sources.getFileName() + ".jar"),
        List.of(libraries));
  }

  static Path compileJava(List<Path> sources, Path jar, List<Path> libraries) throws IOException {
    Path classes = Files.createTempDirectory(jar.getParent(), "classes");
    List<String> arguments =
        new ArrayList<>(
            List.of("-proc:none", "-nowarn", "-encoding", "UTF-8", "-d", classes.toString()));
    List<Path> classPath = new ArrayList<>(Project.distributionJars());
    classPath.addAll(libraries);
    arguments.addAll(List.of("-cp", Command.classPath(classPath)));
    sources.forEach(source -> arguments.add(source.toString()));
    run("javac", arguments);
    run("jar", List.of("cf", jar.toString(), "-C", classes.toString(), "."));
    return jar;
  }

  /** Compiles against Spark's jars, as users do. Of the distribution it sees only Hadoop's API. */
  static Path compileScala(List<Path> sources, Path scratch, List<Path> spark) throws Exception {
    Path jar = scratch.resolve("programs.jar");
    List<Path> classPath = new ArrayList<>(spark);
    Project.distributionJars().stream()
        .filter(each -> each.getFileName().toString().startsWith("hadoop-"))
        .forEach(classPath::add);
    Command.java(scratch, PublishedJars.of(List.of("org.scala-lang:scala-compiler:2.13.18")))
        .with("-XX:TieredStopAtLevel=1", "scala.tools.nsc.Main", "-nowarn", "-encoding", "UTF-8")
        .with("-cp", Command.classPath(classPath), "-d", jar)
        .with(sources.toArray())
        .run()
        .lines();
    return jar;
  }

  private static void run(String tool, List<String> arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    int exitCode =
        ToolProvider.findFirst(tool)
            .orElseThrow()
            .run(writer, writer, arguments.toArray(String[]::new));
    assertThat(exitCode).as("%s printed:%n%s", tool, output).isZero();
  }
}
