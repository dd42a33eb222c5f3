package dev.firesteel.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.spark.SerializableWritable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopConfigurationsTest {
  private static final String ALGORITHM = "mapreduce.fileoutputcommitter.algorithm.version";

  @TempDir Path folder;

  public static final class SavesWithAnOldKey {
    public static void main(String[] arguments) {
      String key = "mapred.output.compress";
      if (arguments[0].equals("setting")) {
        try (JavaSparkContext context = Fixtures.context("local", "spark.hadoop." + key, "true")) {
          context.parallelize(List.of("a")).saveAsTextFile(arguments[1]);
        }
        return;
      }
      Configuration own = new Configuration();
      own.set(key, "true");
      try (JavaSparkContext context = Fixtures.context("local")) {
        Fixtures.pairs(context, 1, 1)
            .saveAsNewAPIHadoopFile(
                arguments[1], Text.class, Text.class, TextOutputFormat.class, own);
      }
    }
  }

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
  void takesAwsVariablesAndSparksBufferSizeUnlessASettingSaysOtherwise() {
    Configuration made =
        HadoopConfigurations.create(
            Settings.of(Map.of("spark.hadoop.fs.s3a.secret.key", "setting")),
            Map.of(
                "AWS_ACCESS_KEY_ID", "id",
                "AWS_SECRET_ACCESS_KEY", "variable",
                "AWS_SESSION_TOKEN", "token",
                "AWS_ENDPOINT_URL", "endpoint"));

    assertThat(made.getPropsWithPrefix("fs.s3a."))
        .containsEntry("access.key", "id")
        .containsEntry("secret.key", "setting")
        .containsEntry("session.token", "token")
        .containsEntry("endpoint", "endpoint");
    assertThat(made.get("io.file.buffer.size")).isEqualTo("65536");
  }

  /** Hadoop learns the old keys once in a JVM, so each case needs a new one. */
  @ParameterizedTest
  @ValueSource(strings = {"setting", "configuration"})
  void oldKeysWorkFromTheFirstCall(String source) throws Exception {
    Path out = folder.resolve("out");
    Process program =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SavesWithAnOldKey.class.getName(),
                source,
                out.toString())
            .redirectErrorStream(true)
            .start();
    String printed = new String(program.getInputStream().readAllBytes(), UTF_8);

    assertThat(program.waitFor()).as(printed).isZero();
    assertThat(out).isDirectoryContaining("glob:**/part*.deflate");
  }

  @Test
  void theConfigurationTravelsInSparksWrappers() {
    try (JavaSparkContext context = Fixtures.context("local")) {
      context.hadoopConfiguration().set("a", "b");
      var first = new SerializableConfiguration(context.hadoopConfiguration());
      var second = new SerializableWritable<>(context.hadoopConfiguration());

      assertThat(
              context
                  .parallelize(List.of("a"))
                  .map(key -> first.value().get(key) + second.value().get(key))
                  .collect())
          .containsExactly("bb");
    }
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
