package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The folder of one save, on the driver. It is claimed, tasks write to its {@link Staging}, and it
 * is committed. Closing a folder that was not committed leaves things as they were before.
 */
public final class OutputFolder implements AutoCloseable {
  static final String SUCCESS = "_SUCCESS";

  private static final String TEMPORARY = "_temporary";

  private final FileSystem fileSystem;
  private final String path;
  private final boolean existed;

  /** Its name is new, so that a late attempt of an earlier save to this path cannot find it. */
  private final String staging;

  private final List<String> published = new ArrayList<>();
  private @Nullable EarlierOutput earlier;
  private boolean committed;

  private OutputFolder(FileSystem fileSystem, String path, boolean existed) {
    this.fileSystem = fileSystem;
    this.path = path;
    this.existed = existed;
    String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
    staging = FileSystem.child(FileSystem.child(path, TEMPORARY), name);
  }

  /** As {@link #claim}, but in a folder that exists the commit replaces an earlier save's parts. */
  public static OutputFolder overwrite(FileSystem fileSystem, String path) throws IOException {
    return fileSystem.status(path).filter(FileStatus::isFolder).isPresent()
        ? new OutputFolder(fileSystem, path, true)
        : claim(fileSystem, path);
  }

  /** Makes the folder at a qualified path. Of saves that race for it, all but one are refused. */
  public static OutputFolder claim(FileSystem fileSystem, String path) throws IOException {
    try {
      fileSystem.createFolder(path);
    } catch (FileAlreadyExistsException e) {
      throw HadoopExceptions.outputExists(path);
    } catch (IOException e) {
      throw new IOException(
          "Cannot make the output directory "
              + path
              + ": "
              + e.getMessage()
              + ". Save to a place that can be written to.",
          e);
    }
    return new OutputFolder(fileSystem, path, false);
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

  public Staging createStaging() throws IOException {
    fileSystem.createFolder(staging);
    return new Staging(fileSystem, staging);
  }

  /** Creates a file beside the parts. Like them, it counts once the folder is committed. */
  OutputStream create(String name) throws IOException {
    return fileSystem.create(FileSystem.child(path, name));
  }

  /** Publishes each partition's winning file, and then the mark of success. */
  public void commit(List<FileStatus> winners, String suffix, OutputCommitCoordinator coordinator)
      throws IOException {
    if (existed) {
      earlier = new EarlierOutput(fileSystem, path, staging);
      earlier.setAside();
    }
    for (int partition = 0; partition < winners.size(); partition++) {
      String target = FileSystem.child(path, partName(partition) + suffix);
      coordinator.commit(fileSystem, winners.get(partition), target);
      published.add(target);
    }
    create(SUCCESS).close();
    committed = true;
    deleteOrWarn(FileSystem.child(path, TEMPORARY));
  }

  @Override
  public void close() {
    if (committed) {
      return;
    }
    if (!existed) {
      deleteOrWarn(path);
      return;
    }
    try {
      if (earlier != null) {
        published.forEach(this::deleteOrWarn);
        earlier.restore();
      }
      deleteOrWarn(staging);
      // It may hold another save's files, or earlier output that a killed driver had set aside.
      String temporary = FileSystem.child(path, TEMPORARY);
      if (fileSystem.list(temporary, any -> true).isEmpty()) {
        deleteOrWarn(temporary);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(OutputFolder.class)
          .error("Could not restore {}. What it lacks is in {}: {}", path, staging, e.toString());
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
