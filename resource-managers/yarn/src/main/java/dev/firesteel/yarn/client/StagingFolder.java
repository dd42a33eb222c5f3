package dev.firesteel.yarn.client;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.yarn.launch.LocalizedFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.slf4j.LoggerFactory;

/**
 * An application's private folder on the cluster's file system, from which nodes fetch its files.
 */
final class StagingFolder {
  static final Setting<Optional<String>> PARENT =
      Setting.optionalString("spark.yarn.stagingDir")
          .describedAs("Holds users' staging folders for YARN, instead of their home folders.");
  static final Setting<Boolean> PRESERVE =
      Setting.bool("spark.yarn.preserve.staging.files", false)
          .describedAs("Whether the staging folder stays when a YARN application has ended.");

  /** Writes a file's content. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Configuration configuration;
  private final FileSystem fileSystem;
  private final Path folder;
  private final boolean isPreserved;
  private final Set<String> links = new HashSet<>();
  private int copies;

  StagingFolder(Settings settings, Configuration configuration, String user, String applicationId)
      throws IOException {
    this.configuration = configuration;
    isPreserved = settings.get(PRESERVE);
    Optional<Path> parent = settings.get(PARENT).map(path -> new Path(path, user));
    // Not the shared instance, which the program may close.
    fileSystem =
        FileSystem.newInstance(
            parent.map(Path::toUri).orElse(FileSystem.getDefaultUri(configuration)), configuration);
    folder =
        fileSystem.makeQualified(
            new Path(
                parent.orElse(fileSystem.getHomeDirectory()), ".sparkStaging/" + applicationId));
    FileSystem.mkdirs(fileSystem, folder, new FsPermission("700"));
  }

  /** The folder, unless it is to stay. */
  Optional<String> toDelete() {
    return isPreserved ? Optional.empty() : Optional.of(folder.toString());
  }

  /** Makes an archive, which containers see unpacked under the link. */
  LocalizedFile write(String name, String link, Content content) throws IOException {
    Path path = new Path(folder, name);
    try (OutputStream out = fileSystem.create(path, false)) {
      content.writeTo(out);
    }
    return describe(link, fileSystem.getFileStatus(path), true, false);
  }

  /**
   * Stages what a source matches. Files on the cluster's file system are used where they are.
   *
   * @param linkFolder "", or a folder and a slash
   */
  List<LocalizedFile> add(FileSource source, String linkFolder, boolean isArchive)
      throws IOException {
    FileSystem origin = source.path().getFileSystem(configuration);
    FileStatus[] matches =
        origin.exists(source.path())
            ? new FileStatus[] {origin.getFileStatus(source.path())}
            : origin.globStatus(source.path());
    if (matches == null || matches.length == 0) {
      throw new FileNotFoundException(
          source.key() + " names " + source.path() + ", but there is no such file.");
    }
    boolean isInPlace =
        origin.getUri().equals(fileSystem.getUri()) && !origin.getScheme().equals("file");
    List<LocalizedFile> files = new ArrayList<>();
    for (FileStatus match : matches) {
      String link = linkFolder + source.linkFor(match.getPath().getName(), isArchive);
      files.add(
          describe(link, isInPlace ? match : copy(origin, match.getPath()), isArchive, isInPlace));
    }
    return files;
  }

  private FileStatus copy(FileSystem origin, Path file) throws IOException {
    Path target = new Path(folder, ++copies + "/" + file.getName());
    FileUtil.copy(origin, file, fileSystem, target, false, configuration);
    return fileSystem.getFileStatus(target);
  }

  private LocalizedFile describe(
      String link, FileStatus file, boolean isArchive, boolean isInPlace) {
    if (!links.add(link)) {
      throw new IllegalArgumentException(
          "Two files would be called '" + link + "' in a container. Rename one with PATH#NAME.");
    }
    return new LocalizedFile(
        link,
        file.getPath().toString(),
        file.getLen(),
        file.getModificationTime(),
        isArchive,
        isInPlace);
  }

  /** With {@code isInUse}, deleting the folder is left to the ApplicationMaster. */
  void close(boolean isInUse) {
    try (fileSystem) {
      if (!isInUse && !isPreserved) {
        fileSystem.delete(folder, true);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(StagingFolder.class)
          .warn("Could not delete {}: {}", folder, e.toString());
    }
  }
}
