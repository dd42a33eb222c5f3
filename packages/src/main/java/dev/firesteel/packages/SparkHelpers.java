package dev.firesteel.packages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;

/**
 * Which of Apache Spark's own jars some packages need. Most leave Spark out of their dependencies,
 * yet use classes of it, such as {@code Logging}, that are not the engine's.
 */
final class SparkHelpers {
  static final String GROUP = "org.apache.spark";

  /** Left out of a package's dependencies, to come back as {@link #needed} if it uses them. */
  static final List<Exclusion> CHOSEN_HERE =
      Stream.concat(
              Stream.of("core_2.13"),
              Stream.of("core", "graphx", "mllib", "sql", "streaming")
                  .flatMap(module -> Stream.of(module + "_2.11", module + "_2.12")))
          .map(name -> PackageRequest.exclusion(GROUP + ":spark-" + name))
          .toList();

  private static final String OLDEST_VERSION = "3.5.10";
  private static final String DEFAULT_VERSION = "4.3.0";
  private static final Pattern SPARK_CLASS =
      Pattern.compile("org/apache/spark/(?:[a-z]\\w*/)*[A-Z][\\w$]*");
  private static final Pattern OLD_SCALA = Pattern.compile(".*_(2\\.1[0-2])");
  private static final Pattern SCALA_MARK = Pattern.compile("ScalaSig");
  private static final Map<String, String> MODULE_BY_PACKAGE =
      Map.of(
          "graphx", "graphx",
          "ml", "mllib",
          "mllib", "mllib",
          "sql", "sql",
          "streaming", "streaming");

  /** What only Spark's engine uses, and would be most of what is sent to executors. */
  static final List<Exclusion> ENGINE_ONLY =
      Stream.of(
              "io.netty:netty-tcnative-boringssl-static",
              "org.apache.hadoop:hadoop-client-api",
              "org.apache.hadoop:hadoop-client-runtime",
              "org.fusesource.leveldbjni:*",
              "org.openlabtesting.leveldbjni:*",
              "org.rocksdb:*")
          .map(PackageRequest::exclusion)
          .toList();

  private final Set<String> modules = new TreeSet<>();
  private final List<String> ownVersions = new ArrayList<>();
  private final List<String> builtAgainst = new ArrayList<>();

  /** Takes note of a fetched jar, and of the dependencies that its POM declares. */
  void consider(Artifact jar, List<Dependency> declared) throws IOException {
    if (jar.getGroupId().equals(GROUP)) {
      modules.add("core");
      ownVersions.add(jar.getVersion());
      for (Dependency dependency : declared) {
        String module = dependency.getArtifact().getArtifactId().replaceAll("^spark-|_2.13$", "");
        if (dependency.getScope().equals("provided") && MODULE_BY_PACKAGE.containsValue(module)) {
          modules.add(module);
        }
      }
      return;
    }
    List<String> versions =
        declared.stream()
            .map(Dependency::getArtifact)
            .filter(artifact -> artifact.getGroupId().equals(GROUP))
            .map(Artifact::getVersion)
            .toList();
    // Other jars are not read: some are hundreds of megabytes.
    if (!versions.isEmpty() || jar.toString().contains("spark")) {
      versions.stream().filter(version -> version.matches("\\d.*")).forEach(builtAgainst::add);
      for (String name : lackedBy(jar.getFile())) {
        modules.add("core");
        modules.add(MODULE_BY_PACKAGE.getOrDefault(name.split("/")[3], "core"));
      }
    }
  }

  /** A package in Java may have such a name too, after the Spark that it was compiled with. */
  static void refuseOldScala(Artifact jar) throws IOException {
    Matcher suffix = OLD_SCALA.matcher(jar.getArtifactId());
    if (suffix.matches() && !findIn(jar.getFile(), SCALA_MARK).isEmpty()) {
      throw new IOException(
          "The package %s:%s is built for Scala %s, and Firesteel has Scala 2.13. Take the one whose name ends in _2.13."
              .formatted(jar.getGroupId(), jar.getArtifactId(), suffix.group(1)));
    }
  }

  /** All of one version: that of the packages that are Spark's, or else the newest one declared. */
  List<Artifact> needed() {
    String version =
        !ownVersions.isEmpty()
            ? newest(ownVersions.stream())
            : builtAgainst.isEmpty()
                ? DEFAULT_VERSION
                : newest(Stream.concat(builtAgainst.stream(), Stream.of(OLDEST_VERSION)));
    return modules.stream()
        .<Artifact>map(
            name -> new DefaultArtifact(GROUP, "spark-" + name + "_2.13", "jar", version))
        .toList();
  }

  private static String newest(Stream<String> versions) {
    return Collections.max(versions.map(ComparableVersion::new).toList()).toString();
  }

  /** Spark's classes that the jar names, and that neither it nor the engine has. */
  private static Set<String> lackedBy(File jar) throws IOException {
    Set<String> names = findIn(jar, SPARK_CLASS);
    ClassLoader engine = SparkHelpers.class.getClassLoader();
    try (ZipFile zip = new ZipFile(jar)) {
      names.removeIf(
          name ->
              zip.getEntry(name + ".class") != null || engine.getResource(name + ".class") != null);
    }
    return names;
  }

  /** The matches in the bytes of a jar's classes. */
  private static Set<String> findIn(File jar, Pattern pattern) throws IOException {
    Set<String> found = new HashSet<>();
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".class")) {
          try (InputStream in = zip.getInputStream(entry)) {
            String bytes = new String(in.readAllBytes(), ISO_8859_1);
            pattern.matcher(bytes).results().forEach(match -> found.add(match.group()));
          }
        }
      }
    } catch (ZipException e) {
      throw new IOException(jar + " is damaged (" + e.getMessage() + "). Delete it.", e);
    }
    return found;
  }
}
