package dev.firesteel.core.plan.files;

import dev.firesteel.core.data.io.Compression;
import dev.firesteel.core.data.io.FileCodec;
import dev.firesteel.core.data.io.FileStatus;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.OutputFolder;
import dev.firesteel.core.plan.lineage.Dataset;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Saves datasets to folders, wholly or not at all. A folder that exists, or cannot be written, is
 * an {@code IOException}, thrown undeclared.
 */
public final class FileOutputs {
  private static final String COMPRESS = "mapreduce.output.fileoutputformat.compress";

  private FileOutputs() {}

  public static void saveAsTextFile(
      Dataset<?> dataset, String path, @Nullable Class<?> hadoopCodec) {
    FileSystems files = dataset.lineage().services().files();
    String codec = hadoopCodec == null ? configuredCodec(files) : hadoopCodec.getName();
    save(
        dataset,
        path,
        PartFormat.LINES,
        codec == null ? Compression.NONE : files.codecNamed(codec));
  }

  public static void saveAsObjectFile(Dataset<?> dataset, String path) {
    save(dataset, path, PartFormat.JAVA_OBJECTS, Compression.NONE);
  }

  /** Comes before a save, or an output inside an input's folder would be listed with the inputs. */
  public static void listInputs(Dataset<?> dataset) {
    dataset.lineage().jobs().requireRunning();
    for (Dataset<?> ancestor : Ancestry.of(dataset)) {
      ancestor.numPartitions();
    }
  }

  static OutputFolder claim(Dataset<?> dataset, String path) throws IOException {
    return claim(dataset, path, false);
  }

  private static OutputFolder claim(Dataset<?> dataset, String path, boolean overwrite)
      throws IOException {
    listInputs(dataset);
    FileSystem fileSystem = dataset.lineage().services().files().forPath(path);
    return overwrite
        ? OutputFolder.overwrite(fileSystem, fileSystem.qualify(path))
        : OutputFolder.claim(fileSystem, fileSystem.qualify(path));
  }

  /**
   * Returns the file of each partition's winning attempt. Staged files are no outside effect: after
   * a fault, the scheduler may drop any of them and run its task again.
   */
  static <T> List<FileStatus> stage(
      Dataset<T> dataset, OutputFolder folder, PartFormat format, FileCodec compression)
      throws IOException {
    WritePart<T> write = new WritePart<>(folder.createStaging(), format, compression);
    return OneFromEach.run(dataset.mapPartitions(write, false));
  }

  private static @Nullable String configuredCodec(FileSystems files) {
    if (!Boolean.parseBoolean(files.hadoopProperty(COMPRESS).orElse("").strip())) {
      return null;
    }
    return files
        .hadoopProperty(COMPRESS + ".codec")
        .orElse("org.apache.hadoop.io.compress.DefaultCodec")
        .strip();
  }

  private static void save(
      Dataset<?> dataset, String path, PartFormat format, FileCodec compression) {
    boolean overwrite = !dataset.lineage().services().files().validatesOutputs();
    try (OutputFolder folder = claim(dataset, path, overwrite)) {
      List<FileStatus> winners = stage(dataset, folder, format, compression);
      folder.commit(winners, compression.suffix(), dataset.lineage().commitCoordinator());
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }
}
