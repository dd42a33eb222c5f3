package dev.firesteel.dev;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Published jars for child JVMs, which Maven fetches when a test first asks. */
final class Libraries {
  static final String SPARK_4 = "org.apache.spark:spark-core_2.13:4.3.0";
  static final String SPARK_3 = "org.apache.spark:spark-core_2.13:3.5.7";

  private static final String POM =
      """
      <project><modelVersion>4.0.0</modelVersion>
      <groupId>test</groupId><artifactId>libraries</artifactId><version>1</version>
      <dependencies>%s</dependencies></project>""";
  private static final String DEPENDENCY =
      """
      <dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><exclusions>
      <exclusion><groupId>org.apache.hadoop</groupId><artifactId>*</artifactId></exclusion>
      </exclusions></dependency>""";

  private Libraries() {}

  /** Each {@code group:artifact:version} and all that it depends on, but for Hadoop. */
  static List<Path> of(List<String> coordinates) throws Exception {
    if (coordinates.isEmpty()) {
      return List.of();
    }
    Path folder =
        Project.ROOT
            .resolve("dev/target/libraries")
            .resolve(String.join("+", coordinates).replace(':', '-'));
    Path listed = folder.resolve("class-path.txt");
    if (!Files.exists(listed)) {
      String dependencies =
          coordinates.stream()
              .map(each -> DEPENDENCY.formatted((Object[]) each.split(":")))
              .collect(Collectors.joining());
      Files.writeString(
          Files.createDirectories(folder).resolve("pom.xml"), POM.formatted(dependencies));
      new Command(folder, Path.of("mvn"))
          .with(
              "-B",
              "-q",
              "dependency:build-classpath",
              "-DincludeScope=runtime",
              "-Dmdep.outputFile=" + listed)
          .run()
          .lines();
    }
    return Stream.of(Files.readString(listed).split(File.pathSeparator)).map(Path::of).toList();
  }
}
