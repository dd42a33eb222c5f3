package dev.firesteel.core.data.memory;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.compression.Compressor;
import dev.firesteel.core.data.compression.Payload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Private folders for temporary files, one on each configured disk. They are made at first use and
 * deleted on close.
 */
public final class ScratchSpace implements AutoCloseable {
  static final Setting<List<String>> LOCAL_DIRS =
      Setting.list("spark.local.dir")
          .describedAs(
              "Folders for spills, shuffle output and cached blocks; java.io.tmpdir if unset. The environment variable SPARK_LOCAL_DIRS overrides it.");

  private final ScratchDisk disk;
  private final List<String> parents;
  private final List<Path> folders = new ArrayList<>();
  private final Set<SpillFile> ownedSinceCollection = ConcurrentHashMap.newKeySet();
  private @Nullable Cleaner cleaner;
  private long names;
  private boolean closed;

  public ScratchSpace(Settings settings) {
    this(settings, System.getenv("SPARK_LOCAL_DIRS"));
  }

  ScratchSpace(Settings settings, @Nullable String override) {
    Settings effective =
        override == null || override.isBlank()
            ? settings
            : settings.with(LOCAL_DIRS.key(), override);
    disk = new ScratchDisk(new Compressor(settings));
    List<String> given = effective.get(LOCAL_DIRS);
    parents = given.isEmpty() ? List.of(System.getProperty("java.io.tmpdir")) : given;
  }

  ScratchDisk disk() {
    return disk;
  }

  /** One private folder for each usable disk. */
  public synchronized List<Path> folders() {
    if (closed) {
      throw new IllegalStateException("No scratch file can be made: the context has stopped.");
    }
    if (folders.isEmpty()) {
      createFolders();
    }
    return List.copyOf(folders);
  }

  /** A path where nothing exists yet. The disks take turns. */
  public synchronized Path newFile(String prefix) {
    List<Path> disks = folders();
    long number = names++;
    return disks.get((int) (number % disks.size())).resolve(prefix + "-" + number);
  }

  /** A file that is deleted once the collector finds that nothing refers to its owner. */
  public SpillFile newFileOwnedBy(Object owner) {
    // An owner takes next to no heap, so the disk could fill before the collector had cause to run.
    if (ownedSinceCollection.stream().mapToLong(SpillFile::size).sum()
        > Runtime.getRuntime().maxMemory()) {
      ownedSinceCollection.clear();
      System.gc();
    }
    SpillFile file = SpillFile.create(this, Payload.SPILL);
    Set<SpillFile> owned = ownedSinceCollection;
    owned.add(file);
    cleaner()
        .register(
            owner,
            () -> {
              owned.remove(file);
              file.close();
            });
    return file;
  }

  private synchronized Cleaner cleaner() {
    if (cleaner == null) {
      cleaner = Cleaner.create();
    }
    return cleaner;
  }

  /** A new, empty folder. */
  public Path newFolder(String prefix) {
    Path folder = newFile(prefix);
    try {
      return Files.createDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(cannotWrite(folder, e));
    }
  }

  static IOException cannotWrite(Path path, IOException cause) {
    return new IOException(
        "Cannot write the scratch file "
            + path
            + ": "
            + cause.getMessage()
            + ". Free space on that disk, or name a larger one in spark.local.dir or SPARK_LOCAL_DIRS.",
        cause);
  }

  private void createFolders() {
    List<UncheckedIOException> failures = new ArrayList<>();
    for (String parent : parents) {
      try {
        folders.add(Folders.createPrivate(Path.of(parent).toAbsolutePath(), "firesteel-"));
      } catch (UncheckedIOException e) {
        failures.add(e);
      }
    }
    if (folders.isEmpty()) {
      throw new UncheckedIOException(
          failures.get(0).getMessage()
              + ". Name a writable folder in spark.local.dir or SPARK_LOCAL_DIRS.",
          new IOException(failures.get(0)));
    }
    for (UncheckedIOException failure : failures) {
      LoggerFactory.getLogger(ScratchSpace.class)
          .warn("{}. Using the other scratch folders.", failure.getMessage());
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (Path folder : folders) {
      try {
        delete(folder);
      } catch (IOException | UncheckedIOException e) {
        LoggerFactory.getLogger(ScratchSpace.class)
            .warn("Could not delete {}: {}", folder, e.toString());
      }
    }
    folders.clear();
  }

  private static void delete(Path folder) throws IOException {
    // Once it is renamed, a task that still runs can add no file while it is being emptied.
    Path renamed = folder.resolveSibling(folder.getFileName() + "-closed");
    try {
      Files.move(folder, renamed);
    } catch (NoSuchFileException alreadyDeleted) {
      return;
    }
    Folders.deleteRecursively(renamed);
  }
}
