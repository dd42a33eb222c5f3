package dev.firesteel.yarn.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.yarn.launch.LocalizedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StagingFolderTest {
  @TempDir Path folder;
  private Settings settings;
  private StagingFolder staging;

  @BeforeEach
  void makeFiles() throws IOException {
    for (String name : new String[] {"a b.txt", "one.jar", "two.jar", "cost$.txt"}) {
      Files.writeString(folder.resolve(name), name);
    }
    settings =
        Settings.empty()
            .with("spark.yarn.stagingDir", folder.toUri().toString())
            .with("spark.yarn.jars", folder + "/*.jar,local:/opt/firesteel/*");
    staging = new StagingFolder(settings, new Configuration(), "ann", "application_1_0001");
  }

  @Test
  void stagesPrivatelyAndCleansUp() throws IOException {
    Path staged = folder.resolve("ann/.sparkStaging/application_1_0001");
    Path file = folder.resolve("a b.txt");

    Shipment shipment =
        new Shipment(
            staging,
            settings.with("spark.yarn.dist.files", file + "," + file.toUri() + "#other"),
            true);

    assertThat(shipment.files())
        .extracting(LocalizedFile::link)
        .contains(
            "a b.txt",
            "other",
            "__spark_libs__/one.jar",
            "__spark_libs__/two.jar",
            "__spark_conf__");
    assertThat(shipment.classPath()).endsWith("/opt/firesteel/*");
    assertThat(Files.getPosixFilePermissions(staged))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    staging.close(false);
    assertThat(staged).doesNotExist();
  }

  @Test
  void anArchiveOfJarsGoesOnTheClassPath() throws IOException {
    Shipment shipment =
        new Shipment(staging, settings.with("spark.yarn.archive", folder + "/one.jar"), true);

    assertThat(shipment.files()).last().matches(LocalizedFile::isArchive);
    assertThat(shipment.classPath()).endsWith("__spark_libs__/one.jar/*");
  }

  @Test
  void aClientsFilesGoOnTheClassPathUnlessYarnCannotDeliverThem() throws IOException {
    Settings withFiles = settings.with("spark.files", folder + "/a b.txt," + folder + "/cost$.txt");

    Shipment shipment = new Shipment(staging, withFiles, false);

    assertThat(shipment.files()).extracting(LocalizedFile::link).contains("a b.txt");
    assertThat(shipment.classPath()).startsWith(".");
  }

  @Test
  void shipsAllOfHadoopsConfigurationButNoFileThatMayHoldTheSecret() throws IOException {
    for (String name :
        List.of(
            "spark/hive-site.xml",
            "spark/spark-defaults.conf",
            "hadoop/hbase-site.xml",
            "hadoop/log4j.properties",
            "hadoop/spark-env.sh",
            "hadoop/.ssh/id",
            "hadoop/more/rules.txt")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), name);
    }
    Files.createSymbolicLink(folder.resolve("hadoop/more/loop"), folder.resolve("hadoop/more"));
    Path archive = folder.resolve("conf.zip");

    new ConfigurationArchive(
            Map.of("SPARK_CONF_DIR", folder + "/spark", "HADOOP_CONF_DIR", folder + "/hadoop"))
        .writeTo(Files.newOutputStream(archive));

    try (ZipFile zip = new ZipFile(archive.toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .containsExactlyInAnyOrder(
              "core-site.xml",
              "hdfs-site.xml",
              "mapred-site.xml",
              "yarn-site.xml",
              "hive-site.xml",
              "hbase-site.xml",
              "more/rules.txt");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "files, absent, there is no such file",
    "files, *.jar#same, Two files would be called 'same'",
    "files, cost$.txt#fine, cannot deliver the name",
    "files, one.jar#../up, cannot deliver the name",
    "files, one.jar#tmp, needs the name 'tmp' itself",
    "archives, a b.txt, unpacks only"
  })
  void refusesWhatYarnCannotDeliver(String list, String entry, String problem) {
    assertThatThrownBy(
            () ->
                new Shipment(
                    staging, settings.with("spark.yarn.dist." + list, folder + "/" + entry), true))
        .hasMessageContaining(problem);
  }
}
