package dev.firesteel.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopConfigurationsTest {
  private static final String ALGORITHM = "mapreduce.fileoutputcommitter.algorithm.version";

  @TempDir Path folder;

  @Test
  void settingsWinOverSiteFiles() throws IOException {
    Path conf = Files.createDirectory(folder.resolve("my conf"));
    Files.writeString(
        conf.resolve("hdfs-site.xml"),
        "<configuration><property><name>a</name><value>site</value></property>"
            + "<property><name>b</name><value>site</value></property></configuration>");

    Configuration made =
        HadoopConfigurations.create(
            Settings.of(Map.of("spark.hadoop.b", "setting")),
            Map.of("HADOOP_CONF_DIR", conf.toString()));

    assertThat(new FrozenConfiguration(made).thaw().get("a")).isEqualTo("site");
    assertThat(made.get("b")).isEqualTo("setting");
  }

  @Test
  void refusesAFolderThatIsMissing() {
    Map<String, String> environment = Map.of("HADOOP_CONF_DIR", folder + "/absent");

    assertThatThrownBy(() -> HadoopConfigurations.create(Settings.empty(), environment))
        .hasMessageContainingAll("HADOOP_CONF_DIR", "not a folder");
  }

  @Test
  void commitsAtomicallyUnlessSomeoneChoseOtherwise() {
    JobConf plain = new JobConf();
    JobConf chosen =
        new JobConf(
            HadoopConfigurations.create(
                Settings.of(Map.of("spark.hadoop." + ALGORITHM, "2")), Map.of()));

    HadoopConfigurations.preferAtomicCommits(plain);
    HadoopConfigurations.preferAtomicCommits(chosen);

    assertThat(plain.get(ALGORITHM)).isEqualTo("1");
    assertThat(chosen.get(ALGORITHM)).isEqualTo("2");
  }
}
