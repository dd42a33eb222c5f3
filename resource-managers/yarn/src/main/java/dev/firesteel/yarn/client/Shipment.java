package dev.firesteel.yarn.client;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.InheritedClassPath;
import dev.firesteel.yarn.launch.LocalizedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.slf4j.LoggerFactory;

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

  private static final String CONTEXT_FILES = "spark.files";

  private final StagingFolder staging;
  private final List<String> contextFiles = new ArrayList<>();
  private final List<LocalizedFile> files = new ArrayList<>();
  private final List<String> classPath =
      new ArrayList<>(List.of(".", LocalizedFile.CONF_FOLDER, LocalizedFile.JARS_FOLDER + "/*"));

  Shipment(StagingFolder staging, Settings settings, boolean isClusterMode) throws IOException {
    this.staging = staging;
    // Users' mistakes show before the long upload.
    for (Setting<List<String>> setting : List.of(FILES, ARCHIVES)) {
      for (String entry : settings.get(setting)) {
        files.addAll(staging.add(FileSource.parse(setting.key(), entry), "", setting == ARCHIVES));
      }
    }
    addContextFiles(settings, isClusterMode);
    files.add(
        staging.write(
            "conf.zip", LocalizedFile.CONF_FOLDER, new ConfigurationArchive(System.getenv())));
    addEngine(settings);
  }

  List<LocalizedFile> files() {
    return files;
  }

  List<String> classPath() {
    return classPath;
  }

  /** Where a cluster-mode driver finds {@code spark.files}. */
  List<String> contextFiles() {
    return contextFiles;
  }

  /**
   * The driver serves these to tasks as on any cluster, but that is too late for the class path. A
   * client-mode driver needs no help from YARN, and so may have files that YARN cannot deliver.
   */
  private void addContextFiles(Settings settings, boolean isClusterMode) throws IOException {
    for (String entry : settings.get(Setting.list(CONTEXT_FILES))) {
      FileSource source = FileSource.parse(CONTEXT_FILES, entry);
      if (source.isOnEveryNode()) {
        contextFiles.add(source.path().toUri().getPath());
        continue;
      }
      try {
        for (LocalizedFile file : staging.add(source, "", false)) {
          files.add(file);
          contextFiles.add(file.link());
        }
      } catch (IOException | IllegalArgumentException e) {
        if (isClusterMode) {
          throw e;
        }
        LoggerFactory.getLogger(Shipment.class)
            .warn("Only SparkFiles.get will find this file: {}", e.getMessage());
      }
    }
  }

  private void addEngine(Settings settings) throws IOException {
    Optional<String> archive = settings.get(ENGINE_ARCHIVE);
    if (archive.isPresent()) {
      FileSource source = FileSource.parse(ENGINE_ARCHIVE.key(), archive.get());
      for (LocalizedFile file : staging.add(source, LocalizedFile.JARS_FOLDER + "/", true)) {
        files.add(file);
        classPath.add(file.link() + "/*");
      }
    } else if (settings.get(ENGINE_JARS).isEmpty()) {
      files.add(staging.write("jars.zip", LocalizedFile.JARS_FOLDER, Shipment::zipOwnJars));
    } else {
      for (String entry : settings.get(ENGINE_JARS)) {
        FileSource source = FileSource.parse(ENGINE_JARS.key(), entry);
        if (source.isOnEveryNode()) {
          classPath.add(source.path().toUri().getPath());
        } else {
          files.addAll(staging.add(source, LocalizedFile.JARS_FOLDER + "/", false));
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
