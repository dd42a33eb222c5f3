package dev.firesteel.hadoop;

import dev.firesteel.common.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;

/** Makes Hadoop's configuration for an application. */
public final class HadoopConfigurations {
  /** Later ones win. */
  private static final List<String> FOLDER_VARIABLES = List.of("YARN_CONF_DIR", "HADOOP_CONF_DIR");

  private static final List<String> SITE_FILES =
      List.of("core-site.xml", "hdfs-site.xml", "mapred-site.xml", "yarn-site.xml");
  private static final String AUTHENTICATION = "hadoop.security.authentication";

  private HadoopConfigurations() {}

  /**
   * Hadoop's defaults, then its site files on the class path, then those in {@code YARN_CONF_DIR}
   * and {@code HADOOP_CONF_DIR}, then {@code spark.hadoop.*}.
   */
  public static Configuration create(Settings settings) {
    return create(settings, System.getenv());
  }

  static Configuration create(Settings settings, Map<String, String> environment) {
    HdfsConfiguration.init();
    Configuration configuration = new Configuration();
    for (String variable : FOLDER_VARIABLES) {
      String folder = environment.getOrDefault(variable, "");
      if (!folder.isBlank()) {
        addSiteFiles(configuration, variable, Path.of(folder));
      }
    }
    settings.withPrefix("spark.hadoop.").forEach(configuration::set);
    return configuration;
  }

  /** Throws an {@code UnsupportedOperationException} unless authentication is simple. */
  public static void refuseKerberos(Configuration configuration) {
    String method = configuration.getTrimmed(AUTHENTICATION, "simple");
    if (!method.equalsIgnoreCase("simple")) {
      throw new UnsupportedOperationException(
          "Hadoop's configuration sets "
              + AUTHENTICATION
              + " to '"
              + method
              + "', but Firesteel does not support Kerberos: it neither logs in nor hands tokens"
              + " to executors. Use a cluster with simple authentication.");
    }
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
