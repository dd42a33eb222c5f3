package dev.firesteel.yarn.client;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.InheritedClassPath;
import dev.firesteel.hadoop.HadoopConfigurations;
import dev.firesteel.yarn.launch.StagedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;

/** Stages what every container of an application gets: configuration, jars, files and archives. */
final class Shipment {
  static final Setting<List<String>> ENGINE_JARS =
      Setting.list("spark.yarn.jars")
          .alsoNamed("spark.yarn.jar")
          .describedAs(
              "Firesteel's jars on the cluster, which spares their upload. Globs work, and `local:` names a path on every node.");
  static final Setting<Optional<String>> ENGINE_ARCHIVE =
      Setting.optionalString("spark.yarn.archive")
          .describedAs(
              "An archive with Firesteel's jars at its root. It goes before spark.yarn.jars.");
  static final Setting<List<String>> FILES =
      Setting.list("spark.yarn.dist.files")
          .describedAs(
              "Files for the working folder of each YARN container; `PATH#NAME` renames one.");
  static final Setting<List<String>> ARCHIVES =
      Setting.list("spark.yarn.dist.archives")
          .describedAs(
              "Archives that YARN unpacks there, each into a folder of its name or its `#NAME`.");

  private final Staging staging;
  private final List<StagedFile> files = new ArrayList<>();
  private final List<String> classPath =
      new ArrayList<>(List.of(StagedFile.CONF_FOLDER, StagedFile.JARS_FOLDER + "/*"));

  Shipment(Staging staging, Settings settings) throws IOException {
    this.staging = staging;
    // Users' mistakes show before the long upload.
    for (Setting<List<String>> setting : List.of(FILES, ARCHIVES)) {
      for (String entry : settings.get(setting)) {
        files.addAll(staging.add(FileSource.parse(setting.key(), entry), "", setting == ARCHIVES));
      }
    }
    addConfiguration();
    addEngine(settings);
  }

  List<StagedFile> files() {
    return files;
  }

  List<String> classPath() {
    return classPath;
  }

  private void addConfiguration() throws IOException {
    // Hadoop reads each site file after the defaults of its part, so all four hold everything.
    List<String> links =
        Stream.of("core", "hdfs", "mapred", "yarn")
            .map(part -> StagedFile.CONF_FOLDER + "/" + part + "-site.xml")
            .toList();
    files.addAll(staging.write("site.xml", links, false, siteConfiguration()::writeXml));
    String folder = System.getenv("SPARK_CONF_DIR");
    if (folder != null && Files.exists(Path.of(folder, "log4j.properties"))) {
      FileSource source =
          FileSource.parse(
              "SPARK_CONF_DIR", Path.of(folder, "log4j.properties").toUri().toString());
      files.addAll(staging.add(source, StagedFile.CONF_FOLDER + "/", false));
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

  private void addEngine(Settings settings) throws IOException {
    Optional<String> archive = settings.get(ENGINE_ARCHIVE);
    if (archive.isPresent()) {
      FileSource source = FileSource.parse(ENGINE_ARCHIVE.key(), archive.get());
      for (StagedFile file : staging.add(source, StagedFile.JARS_FOLDER + "/", true)) {
        files.add(file);
        classPath.add(file.link() + "/*");
      }
    } else if (settings.get(ENGINE_JARS).isEmpty()) {
      files.addAll(
          staging.write("jars.zip", List.of(StagedFile.JARS_FOLDER), true, Shipment::zipOwnJars));
    } else {
      for (String entry : settings.get(ENGINE_JARS)) {
        FileSource source = FileSource.parse(ENGINE_JARS.key(), entry);
        if (source.isOnEveryNode()) {
          classPath.add(source.path().toUri().getPath());
        } else {
          files.addAll(staging.add(source, StagedFile.JARS_FOLDER + "/", false));
        }
      }
    }
  }

  /** Every jar that the engine's class loader sees. Folders of classes stay behind. */
  private static void zipOwnJars(OutputStream out) throws IOException {
    Path unpacked =
        Folders.createPrivate(Path.of(System.getProperty("java.io.tmpdir")), "firesteel-");
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      int number = 0;
      for (String entry : InheritedClassPath.of(null, unpacked)) {
        Path jar = Path.of(entry);
        if (Files.isRegularFile(jar)) {
          zip.putNextEntry(new ZipEntry(++number + "-" + jar.getFileName()));
          Files.copy(jar, zip);
        }
      }
    } finally {
      Folders.deleteRecursively(unpacked);
    }
  }
}
