package dev.firesteel.yarn.client;

import dev.firesteel.common.Settings;
import dev.firesteel.hadoop.HadoopConfigurations;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;

/** The configuration files on spark-submit's class path, zipped for the containers' class path. */
final class ConfigurationArchive implements StagingFolder.Content {
  private static final String LOG_CONFIGURATION = "log4j.properties";
  private static final List<String> SITE_FILES =
      List.of("core-site.xml", "hdfs-site.xml", "mapred-site.xml", "yarn-site.xml");

  private final Map<String, Path> files = new TreeMap<>();
  private final Set<Path> seenFolders = new HashSet<>();

  ConfigurationArchive(Map<String, String> environment) throws IOException {
    // The rest of this folder, such as spark-defaults.conf, may hold the secret.
    for (File file : childrenOf(environment.getOrDefault("SPARK_CONF_DIR", ""))) {
      if (file.getName().endsWith(".xml") || file.getName().equals(LOG_CONFIGURATION)) {
        add(file, "");
      }
    }
    for (String variable : List.of("HADOOP_CONF_DIR", "YARN_CONF_DIR")) {
      for (File file : childrenOf(environment.getOrDefault(variable, ""))) {
        // Hadoop's is for its own daemons, and ours hides it from spark-submit too.
        if (!file.getName().equals(LOG_CONFIGURATION) && !isSparksOwn(file.getName())) {
          add(file, "");
        }
      }
    }
    files.keySet().removeAll(SITE_FILES);
  }

  /** People point both variables at one folder. */
  private static boolean isSparksOwn(String name) {
    return name.equals("spark-defaults.conf") || name.equals("spark-env.sh");
  }

  /** Files that only Hadoop's daemons may read are common there, and are left out. */
  private void add(File file, String prefix) throws IOException {
    if (file.isHidden() || !file.canRead()) {
      return;
    }
    if (file.isFile()) {
      if (!holdsKerberosKeys(file.toPath())) {
        files.putIfAbsent(prefix + file.getName(), file.toPath());
      }
    } else if (seenFolders.add(file.toPath().toRealPath())) {
      for (File child : childrenOf(file.getPath())) {
        add(child, prefix + file.getName() + "/");
      }
    }
  }

  /** A keytab and a ticket cache start with the byte 5 and a version, whatever they are called. */
  private static boolean holdsKerberosKeys(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(2);
      return start.length == 2 && start[0] == 5 && start[1] >= 1 && start[1] <= 4;
    }
  }

  private static File[] childrenOf(String folder) {
    return Objects.requireNonNullElse(
        folder.isBlank() ? null : new File(folder).listFiles(), new File[0]);
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      // Hadoop reads each site file after the defaults of its part, so all four hold everything.
      Configuration site = siteConfiguration();
      for (String name : SITE_FILES) {
        zip.putNextEntry(new ZipEntry(name));
        site.writeXml(zip);
      }
      for (Map.Entry<String, Path> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        Files.copy(file.getValue(), zip);
      }
    }
  }

  /** What this host's site files say. {@code spark.hadoop.*} travels with the settings instead. */
  private static Configuration siteConfiguration() {
    Configuration all = HadoopConfigurations.create(Settings.empty());
    Configuration site = new Configuration(false);
    for (Map.Entry<String, String> entry : all) {
      String[] sources = all.getPropertySources(entry.getKey());
      if (sources != null && sources[sources.length - 1].endsWith("-site.xml")) {
        site.set(entry.getKey(), entry.getValue());
      }
    }
    return site;
  }
}
