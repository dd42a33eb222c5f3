package dev.firesteel.packages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.artifacts.PackageResolver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Maven Central is mirrored by a server of the test's own. */
class MavenPackagesTest {
  private static final String SPARK = "org.apache.spark:spark-";
  private static final String HELPER = "org/apache/spark/util/collection/OpenHashSet";

  @TempDir Path home;
  private final Map<String, String> settings = new HashMap<>();
  private TestRepository central;

  @BeforeEach
  void mirrorCentral() throws IOException {
    central = new TestRepository(home.resolve("central"));
    writeMavenSettings("http://127.0.0.1:" + central.port(), "");
  }

  @AfterEach
  void stopServer() {
    central.close();
  }

  @Test
  void fetchesWhatIsNeededToRunAndThenWorksOffline() throws IOException {
    central.publish(
        "a:app:1", "", "a:lib:1:compile", "a:driver:1:runtime", "a:no:1:test", "a:no2:1:provided");
    central.publish("a:lib:1", "", "org.scala-lang:scala-library:2.13.0:compile");
    central.publish("a:driver:1", "");

    assertThat(fetch("a:app:1")).containsExactly("app-1.jar", "lib-1.jar", "driver-1.jar");
    assertThat(home.resolve("local/a/lib/1/lib-1.jar")).exists();
    central.close();
    assertThat(fetch("a:app:1")).hasSize(3);
  }

  @Test
  void leavesOutWhatIsExcluded() throws IOException {
    central.publish("a:app:1", "", "b:absent:1:compile");
    settings.put("spark.jars.excludes", "b:absent");

    assertThat(fetch("a:app:1")).containsExactly("app-1.jar");
  }

  @Test
  void goesThroughTheProxyOfTheSettings() throws IOException {
    central.publish("a:app:1", "");
    try (TestRepository empty = new TestRepository(home.resolve("empty"))) {
      writeMavenSettings(
          "http://127.0.0.1:" + empty.port(),
          "<proxies><proxy><protocol>http</protocol><host>127.0.0.1</host><port>%d</port></proxy></proxies>"
              .formatted(central.port()));

      assertThat(fetch("a:app:1")).containsExactly("app-1.jar");
    }
  }

  @ParameterizedTest
  @CsvSource({"http://ada:pass@127.0.0.1:PORT", "company::http://127.0.0.1:PORT", "FOLDER"})
  void asksMoreRepositories(String form) throws IOException {
    try (TestRepository other = new TestRepository(home.resolve("other"))) {
      other.publish("a:app:1", "", "a:lib:1:compile");
      central.publish("a:lib:1", "");
      settings.put(
          "spark.jars.repositories",
          form.replace("PORT", "" + other.port()).replace("FOLDER", other.folder.toString()));

      assertThat(fetch("a:app:1")).containsExactly("app-1.jar", "lib-1.jar");
    }
    central.close();
    assertThat(fetch("a:app:1")).as("offline").hasSize(2);
  }

  @Test
  void findsAPackageAsSoonAsItIsPublished() throws IOException {
    assertThatIOException()
        .isThrownBy(() -> fetch("a:app:1"))
        .withMessageContainingAll("Cannot fetch the packages a:app:1", "Could not find artifact");
    central.publish("a:app:1", "");

    assertThat(fetch("a:app:1")).hasSize(1);
  }

  @Test
  void refusesAJarThatDoesNotMatchItsChecksum() throws IOException {
    Files.writeString(central.publish("a:app:1", ""), "something else");

    assertThatIOException().isThrownBy(() -> fetch("a:app:1")).withMessageContaining("checksum");
    assertThat(home.resolve("local/a/app/1/app-1.jar")).doesNotExist();
  }

  @Test
  void givesJarsOfTheSameNameDifferentOnes() throws IOException {
    central.publish("a:core:1", "");
    central.publish("b:core:1", "");

    assertThat(fetch("a:core:1,b:core:1")).containsExactly("core-1.jar", "b_core-1.jar");
  }

  @Test
  void addsSparksJarsOnlyForAPackageThatUsesClassesWhichTheEngineLacks() throws IOException {
    central.publish(SPARK + "core_2.13:4.0.1", "", "org.rocksdb:rocksdbjni:1:compile");
    central.publish(SPARK + "graphx_2.13:4.0.1", "", SPARK + "core_2.13:4.0.1:compile");
    String provided = SPARK + "core_2.13:4.0.1:provided";
    central.publish("a:plain:1", "org/apache/spark/api/java/JavaRDD", provided);
    central.publish("a:helped:1", HELPER, provided);
    central.publish("a:graphs:1", "org/apache/spark/graphx/Graph", provided);

    assertThat(fetch("a:plain:1")).containsExactly("plain-1.jar");
    assertThat(fetch("a:helped:1")).containsExactly("helped-1.jar", "spark-core_2.13-4.0.1.jar");
    assertThat(fetch("a:graphs:1")).contains("spark-graphx_2.13-4.0.1.jar");
    settings.put("spark.jars.excludes", "org.apache.spark:*");
    assertThat(fetch("a:helped:1")).containsExactly("helped-1.jar");
  }

  @Test
  void aSparkAmongThePackagesSetsTheVersionOfTheRest() throws IOException {
    central.publish(SPARK + "core_2.13:4.1.0", "");
    central.publish(SPARK + "streaming_2.13:4.1.0", "");
    central.publish(SPARK + "kafka_2.13:4.1.0", "", SPARK + "streaming_2.13:4.1.0:provided");
    central.publish("a:helped:1", HELPER, SPARK + "core_2.13:4.2.0:provided");

    assertThat(fetch("a:helped:1," + SPARK + "kafka_2.13:4.1.0"))
        .contains("spark-core_2.13-4.1.0.jar", "spark-streaming_2.13-4.1.0.jar");
  }

  @Test
  void refusesScala212ButNotJavaOfThatName() throws IOException {
    central.publish("a:scala_2.12:1", "ScalaSig");
    central.publish("a:java_2.12:1", "", SPARK + "sql_2.12:3.3.0:compile");

    assertThatIOException()
        .isThrownBy(() -> fetch("a:scala_2.12:1"))
        .withMessageContaining("built for Scala 2.12");
    assertThat(fetch("a:java_2.12:1")).containsExactly("java_2.12-1.jar");
  }

  @ParameterizedTest
  @CsvSource({
    "spark.jars.packages, a:b, is not of the form group:artifact:version",
    "spark.jars.packages, a:../b:1, is not of the form group:artifact:version",
    "spark.jars.excludes, a, is not of the form group:artifact",
    "spark.jars.repositories, http://ada:se cret@127.0.0.1, http://127.0.0.1 is not a URL",
    "spark.jars.ivySettings, ivy.xml, spark.jars.ivySettings is not supported",
    "spark.firesteel.maven.settings, absent.xml, which is not a file"
  })
  void saysWhatIsWrongWithASetting(String key, String value, String message) {
    settings.put("spark.jars.packages", "a:app:1");
    settings.put(key, value);

    assertThatIOException()
        .isThrownBy(() -> PackageResolver.jarsFor(Settings.of(settings)))
        .withMessageContaining(message);
  }

  @Test
  void namesMavensSettingsIfTheyAreBroken() throws IOException {
    Files.writeString(home.resolve("settings.xml"), "<settings><mirrors>");

    assertThatIOException()
        .isThrownBy(() -> fetch("a:app:1"))
        .withMessageContaining("settings.xml");
  }

  private List<String> fetch(String packages) throws IOException {
    settings.put("spark.jars.packages", packages);
    return PackageResolver.jarsFor(Settings.of(settings)).stream()
        .map(jar -> jar.getFileName().toString())
        .toList();
  }

  private void writeMavenSettings(String mirror, String more) throws IOException {
    String text =
        """
        <settings>
          <localRepository>%s</localRepository>
          <mirrors><mirror><id>company</id><mirrorOf>central</mirrorOf><url>%s</url></mirror></mirrors>
          <servers><server><id>company</id><username>ada</username><password>pass</password></server></servers>
          %s
        </settings>
        """
            .formatted(home.resolve("local"), mirror, more);
    Path file = Files.writeString(home.resolve("settings.xml"), text);
    settings.put("spark.firesteel.maven.settings", file.toString());
  }
}
