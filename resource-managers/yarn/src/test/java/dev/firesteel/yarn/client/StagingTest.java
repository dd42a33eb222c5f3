package dev.firesteel.yarn.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.yarn.launch.StagedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StagingTest {
  @TempDir Path folder;
  private Settings settings;
  private Staging staging;

  @BeforeEach
  void makeFiles() throws IOException {
    for (String name : new String[] {"a b.txt", "one.jar", "two.jar", "cost$.txt"}) {
      Files.writeString(folder.resolve(name), name);
    }
    settings =
        Settings.empty()
            .with("spark.yarn.stagingDir", folder.toUri().toString())
            .with("spark.yarn.jars", folder + "/*.jar,local:/opt/firesteel/*");
    staging = new Staging(settings, new Configuration(), "ann", "application_1_0001");
  }

  @Test
  void stagesPrivatelyAndCleansUp() throws IOException {
    Path staged = folder.resolve("ann/.sparkStaging/application_1_0001");
    Path file = folder.resolve("a b.txt");

    Shipment shipment =
        new Shipment(
            staging, settings.with("spark.yarn.dist.files", file + "," + file.toUri() + "#other"));

    assertThat(shipment.files())
        .extracting(StagedFile::link)
        .contains(
            "a b.txt",
            "other",
            "__spark_libs__/one.jar",
            "__spark_libs__/two.jar",
            "__spark_conf__/yarn-site.xml");
    assertThat(shipment.classPath()).endsWith("/opt/firesteel/*");
    assertThat(Files.getPosixFilePermissions(staged))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    staging.close(false);
    assertThat(staged).doesNotExist();
  }

  @Test
  void anArchiveOfJarsGoesOnTheClassPath() throws IOException {
    Shipment shipment =
        new Shipment(staging, settings.with("spark.yarn.archive", folder + "/one.jar"));

    assertThat(shipment.files()).last().matches(StagedFile::isArchive);
    assertThat(shipment.classPath()).endsWith("__spark_libs__/one.jar/*");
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
                    staging, settings.with("spark.yarn.dist." + list, folder + "/" + entry)))
        .hasMessageContaining(problem);
  }
}
