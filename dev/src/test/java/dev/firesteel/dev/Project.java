package dev.firesteel.dev;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where things are in the checkout. Tests run in the folder of the dev module. */
final class Project {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final Path DISTRIBUTION = ROOT.resolve("launcher/target/firesteel");
  static final Path CONFORMANCE = ROOT.resolve("dev/conformance");

  /** Otherwise executors leave a class-data archive in the user's cache, for each test's jars. */
  static final String NO_CLASS_DATA = "spark.firesteel.classData.enabled=false";

  /** From the lowest layer to the highest. */
  static final List<String> MODULES =
      List.of(
          "common",
          "network",
          "rpc",
          "core",
          "monitoring",
          "deploy",
          "hadoop",
          "yarn",
          "kubernetes",
          "launcher",
          "dev");

  private Project() {}

  /** Jars that dev's pom fetches and keeps off the tests' own class path, by their artifact ids. */
  static List<Path> outsideJars(String... artifacts) {
    return Stream.of(artifacts)
        .map(id -> ROOT.resolve("dev/target/outside/" + id + ".jar"))
        .toList();
  }

  static List<Path> distributionJars() throws IOException {
    Path folder = DISTRIBUTION.resolve("jars");
    return filesIn(folder, ".jar").stream().filter(jar -> jar.getParent().equals(folder)).toList();
  }

  static List<Path> filesIn(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> Files.isRegularFile(file) && file.toString().endsWith(suffix))
          .sorted()
          .toList();
    }
  }
}
