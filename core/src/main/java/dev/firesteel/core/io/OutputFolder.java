package dev.firesteel.core.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.LoggerFactory;

/**
 * The folder of one save, on the driver. It is claimed, tasks write to its {@link Staging}, and it
 * is committed. Closing a folder that was not committed removes it.
 */
public final class OutputFolder implements AutoCloseable {
  static final String SUCCESS = "_SUCCESS";

  private static final String TEMPORARY = "_temporary";

  private final FileSystem fileSystem;
  private final String path;
  private boolean committed;

  private OutputFolder(FileSystem fileSystem, String path) {
    this.fileSystem = fileSystem;
    this.path = path;
  }

  /** Makes the folder at a qualified path. Of saves that race for it, all but one are refused. */
  public static OutputFolder claim(FileSystem fileSystem, String path) throws IOException {
    try {
      fileSystem.createFolder(path);
    } catch (FileAlreadyExistsException e) {
      throw new FileAlreadyExistsException(
          null,
          null,
          "Output directory "
              + path
              + " already exists, and a save never overwrites. Delete it, or save to another"
              + " folder.");
    } catch (IOException e) {
      throw new IOException(
          "Cannot make the output directory "
              + path
              + ": "
              + e.getMessage()
              + ". Save to a place that can be written to.",
          e);
    }
    return new OutputFolder(fileSystem, path);
  }

  /** Returns a part's name, such as {@code part-00007}. */
  static String partName(int partition) {
    String digits = Integer.toString(partition);
    return "part-" + "0".repeat(Math.max(0, 5 - digits.length())) + digits;
  }

  FileSystem fileSystem() {
    return fileSystem;
  }

  String path() {
    return path;
  }

  /** Its name is new, so that a late attempt of an earlier save to this path cannot find it. */
  public Staging createStaging() throws IOException {
    String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
    String folder = FileSystem.child(FileSystem.child(path, TEMPORARY), name);
    fileSystem.createFolder(folder);
    return new Staging(fileSystem, folder);
  }

  /** Creates a file beside the parts. Like them, it counts once the folder is committed. */
  OutputStream create(String name) throws IOException {
    return fileSystem.create(FileSystem.child(path, name));
  }

  /** Publishes each partition's winning file, and then the mark of success. */
  public void commit(List<FileStatus> winners, String suffix, OutputCommitCoordinator coordinator)
      throws IOException {
    for (int partition = 0; partition < winners.size(); partition++) {
      String target = FileSystem.child(path, partName(partition) + suffix);
      coordinator.commit(fileSystem, winners.get(partition), target);
    }
    deleteOrWarn(FileSystem.child(path, TEMPORARY));
    create(SUCCESS).close();
    committed = true;
  }

  @Override
  public void close() {
    if (!committed) {
      deleteOrWarn(path);
    }
  }

  /** Failing to tidy up neither spoils a complete output nor hides why a save failed. */
  private void deleteOrWarn(String folder) {
    try {
      fileSystem.delete(folder);
    } catch (IOException e) {
      LoggerFactory.getLogger(OutputFolder.class)
          .warn("Could not remove {}; delete it by hand: {}", folder, e.toString());
    }
  }
}
