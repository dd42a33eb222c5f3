package dev.firesteel.core.cluster;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.scheduler.FallbackStorage;
import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An application's own folder in the fallback storage. Executors write to it, and the driver
 * deletes.
 */
final class FallbackFolder implements FallbackStorage {
  static final Setting<Optional<String>> PATH =
      Setting.optionalString("spark.storage.decommission.fallbackStorage.path")
          .describedAs(
              "A folder that the driver and all executors reach, on any file system, for shuffle output and cached blocks that no executor can take over.");

  static final Setting<Boolean> CLEAN_UP =
      Setting.bool("spark.storage.decommission.fallbackStorage.cleanUp", true)
          .describedAs(
              "Whether those files are deleted with their shuffle or RDD, and when the application stops.");

  private static final Logger LOG = LoggerFactory.getLogger(FallbackFolder.class);

  private final FileSystem fileSystem;
  private final String folder;
  private final boolean cleansUp;
  private final ExecutorService deleter =
      Executors.newSingleThreadExecutor(Threads.factory("firesteel-fallback"));

  private FallbackFolder(FileSystem fileSystem, String folder, boolean cleansUp) {
    this.fileSystem = fileSystem;
    this.folder = folder;
    this.cleansUp = cleansUp;
  }

  /** Null if no path is set. One that cannot be written is refused now, not when it is needed. */
  static @Nullable FallbackFolder create(Settings settings, FileSystems files, String appId) {
    String path = settings.get(PATH).orElse("").strip();
    if (path.isEmpty()) {
      return null;
    }
    try {
      FileSystem fileSystem = files.forPath(path);
      // Clusters may share the storage, and a restarted driver keeps its application's id.
      String folder = FileSystem.child(fileSystem.qualify(path), appId + "-" + UUID.randomUUID());
      fileSystem.createFolder(folder);
      return new FallbackFolder(fileSystem, folder, settings.get(CLEAN_UP));
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Cannot make a folder in " + path + " (" + PATH.key() + "): " + e, e);
    }
  }

  @Override
  public String pathOf(String name) {
    return FileSystem.child(folder, name);
  }

  @Override
  public void delete(String file) {
    deleter.execute(() -> deleteNow(file));
  }

  /** Once the scheduler and the executors have stopped. */
  void close() {
    // After the deletions that are under way, which would make this one stumble.
    CompletableFuture.runAsync(() -> deleteNow(folder), deleter).join();
    deleter.shutdown();
  }

  private void deleteNow(String path) {
    try {
      if (cleansUp) {
        fileSystem.delete(path);
      }
    } catch (IOException e) {
      LOG.warn("Could not delete {}: {}", path, e.toString());
    }
  }
}
