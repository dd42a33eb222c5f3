package dev.firesteel.hadoop;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.hadoop.security.Logins;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapreduce.util.ConfigUtil;
import org.jspecify.annotations.Nullable;

/** Makes Hadoop's configuration for an application. */
public final class HadoopConfigurations {
  static final Setting<Integer> BUFFER_SIZE =
      Setting.integer("spark.buffer.size", 65_536)
          .atLeast(1)
          .describedAs("The bytes of Hadoop's buffers for files: its io.file.buffer.size.");

  /** Later ones win. */
  private static final List<String> FOLDER_VARIABLES = List.of("YARN_CONF_DIR", "HADOOP_CONF_DIR");

  private static final List<String> SITE_FILES =
      List.of("core-site.xml", "hdfs-site.xml", "mapred-site.xml", "yarn-site.xml");

  private HadoopConfigurations() {}

  /**
   * Hadoop's defaults, then its site files on the class path, then those in {@code YARN_CONF_DIR}
   * and {@code HADOOP_CONF_DIR}, then AWS's variables, then {@code spark.hadoop.*}.
   */
  public static Configuration create(Settings settings) {
    Logins.followKrb5Variable(); // Merely loading a file system's class reads the realms, for good.
    return create(settings, System.getenv());
  }

  static Configuration create(Settings settings, Map<String, String> environment) {
    // Until these have run, Hadoop knows neither the old names of keys nor all its site files.
    HdfsConfiguration.init();
    ConfigUtil.loadResources();
    Configuration configuration = new Configuration();
    for (String variable : FOLDER_VARIABLES) {
      String folder = environment.getOrDefault(variable, "");
      if (!folder.isBlank()) {
        addSiteFiles(configuration, variable, Path.of(folder));
      }
    }
    addAwsVariables(configuration, environment);
    configuration.setInt("io.file.buffer.size", settings.get(BUFFER_SIZE));
    settings.withPrefix("spark.hadoop.").forEach(configuration::set);
    return configuration;
  }

  /**
   * Hadoop's default algorithm publishes each task's files at once, so a failed job leaves some. A
   * choice that someone has made stands.
   */
  static void preferAtomicCommits(Configuration configuration) {
    String key = "mapreduce.fileoutputcommitter.algorithm.version";
    String[] sources = configuration.getPropertySources(key);
    if (sources == null || Arrays.asList(sources).contains("mapred-default.xml")) {
      configuration.setInt(key, 1);
    }
  }

  private static void addAwsVariables(Configuration configuration, Map<String, String> variables) {
    String key = variables.getOrDefault("AWS_ACCESS_KEY_ID", "");
    String secret = variables.getOrDefault("AWS_SECRET_ACCESS_KEY", "");
    if (!key.isEmpty() && !secret.isEmpty()) {
      configuration.set("fs.s3a.access.key", key);
      configuration.set("fs.s3a.secret.key", secret);
      setIfGiven(configuration, "fs.s3a.session.token", variables.get("AWS_SESSION_TOKEN"));
    }
    setIfGiven(configuration, "fs.s3a.endpoint", variables.get("AWS_ENDPOINT_URL"));
  }

  private static void setIfGiven(Configuration configuration, String key, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      configuration.set(key, value);
    }
  }

  private static void addSiteFiles(Configuration configuration, String variable, Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(
          variable
              + " is "
              + folder
              + ", which is not a folder. Set it to the folder of core-site.xml, or unset it.");
    }
    for (String name : SITE_FILES) {
      Path file = folder.resolve(name);
      if (Files.exists(file)) {
        configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
      }
    }
  }
}
