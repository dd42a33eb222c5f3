package dev.firesteel.core.plan.files;

import dev.firesteel.common.Setting;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Lineage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoints of one context. A request is carried out after the next job that uses its
 * dataset, and stays pending if that fails. Thread-safe.
 *
 * <p>A reliable checkpoint is written to files. A local one fills the cache, with disk behind it
 * and a copy on a second executor. Both cut the lineage.
 */
public final class Checkpoints {
  static final Setting<Optional<String>> DIRECTORY =
      Setting.optionalString("spark.checkpoint.dir")
          .describedAs("The folder for checkpoints, until setCheckpointDir names another.");

  private final Lineage lineage;

  // Guarded by this. The keys are weak, so that a checkpoint keeps no dataset alive.
  private final Map<Dataset<?>, Request> requests = new WeakHashMap<>();
  private final Map<Dataset<?>, Request> pending = new WeakHashMap<>();

  private volatile boolean anyPending;
  private volatile @Nullable String directory;

  private static final class Request {
    /** Held while the request is carried out. */
    final ReentrantLock working = new ReentrantLock();

    /** Where the files go, or null for a local checkpoint. */
    final @Nullable String path;

    volatile boolean done;

    Request(@Nullable String path) {
      this.path = path;
    }
  }

  public Checkpoints(Lineage lineage) {
    this.lineage = lineage;
    Optional<String> configured = lineage.services().settings().get(DIRECTORY);
    if (configured.isPresent()) {
      setDirectory(configured.get());
    }
  }

  /** Later requests go to a new folder inside this one, which contexts can therefore share. */
  public void setDirectory(String path) {
    FileSystem fileSystem = lineage.services().files().forPath(path);
    String own = FileSystem.child(fileSystem.qualify(path), UUID.randomUUID().toString());
    try {
      fileSystem.createFolder(own);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(
          new IOException(
              "Cannot keep checkpoints in "
                  + path
                  + ": "
                  + e.getMessage()
                  + ". Choose a folder that can be written to.",
              e));
    }
    directory = own;
  }

  public Optional<String> directory() {
    return Optional.ofNullable(directory);
  }

  /** Asks for a reliable checkpoint, which replaces a local one. */
  public synchronized void request(Dataset<?> dataset) {
    String folder = directory;
    if (folder == null) {
      throw ExceptionUtils.asRuntimeException(
          new SparkException(
              "Checkpoint directory has not been set. Call setCheckpointDir first, or set "
                  + DIRECTORY.key()
                  + "."));
    }
    Request earlier = requests.get(dataset);
    if (earlier == null || earlier.path == null) {
      add(dataset, new Request(FileSystem.child(folder, "rdd-" + dataset.id())));
    }
  }

  public void requestLocal(Dataset<?> dataset) {
    StorageLevel level = dataset.storageLevel();
    if (!level.useDisk()) {
      dataset.overrideStorageLevel(withDisk(level));
    }
    synchronized (this) {
      if (!requests.containsKey(dataset)) {
        add(dataset, new Request(null));
      }
    }
  }

  /** Persists a dataset. One with a local checkpoint takes any level, but keeps its disk. */
  public void persist(Dataset<?> dataset, StorageLevel level) {
    Request request = requestOf(dataset);
    if (request != null && request.path == null) {
      dataset.overrideStorageLevel(withDisk(level));
    } else {
      dataset.persist(level);
    }
  }

  public boolean isCheckpointed(Dataset<?> dataset) {
    Request request = requestOf(dataset);
    return request != null && request.done;
  }

  public Optional<String> fileOf(Dataset<?> dataset) {
    Request request = requestOf(dataset);
    return Optional.ofNullable(request != null && request.done ? request.path : null);
  }

  /** Reads a reliable checkpoint of this or an earlier context. */
  public <T> Dataset<T> read(String path) {
    try {
      return CheckpointFiles.read(lineage, path);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** Carries out the requests of a job's dataset and its ancestors, on the job's thread. */
  public void afterJob(Dataset<?> dataset) {
    if (!anyPending) {
      return;
    }
    try {
      for (Dataset<?> wanted : pendingAmong(Ancestry.of(dataset))) {
        carryOut(wanted);
      }
    } catch (IOException | InterruptedException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** Ancestors come first, so that each checkpoint is computed from the one before it. */
  private synchronized List<Dataset<?>> pendingAmong(List<Dataset<?>> datasets) {
    anyPending = !pending.isEmpty();
    List<Dataset<?>> wanted = new ArrayList<>(datasets);
    wanted.removeIf(dataset -> !pending.containsKey(dataset));
    wanted.sort(Comparator.comparingInt(Dataset::id));
    return wanted;
  }

  private <T> void carryOut(Dataset<T> dataset) throws IOException, InterruptedException {
    Request request = requestOf(dataset);
    // The checkpoint's own job comes back here. Another thread's job waits for the checkpoint.
    if (request == null || request.working.isHeldByCurrentThread()) {
      return;
    }
    request.working.lockInterruptibly();
    try {
      if (request.done) {
        return;
      }
      if (request.path == null) {
        keepInCache(dataset);
      } else {
        dataset.truncate(CheckpointFiles.write(dataset, request.path));
      }
      finish(dataset, request);
    } finally {
      request.working.unlock();
    }
  }

  private synchronized void add(Dataset<?> dataset, Request request) {
    requests.put(dataset, request);
    pending.put(dataset, request);
    anyPending = true;
  }

  private synchronized void finish(Dataset<?> dataset, Request request) {
    request.done = true;
    pending.remove(dataset, request);
    anyPending = !pending.isEmpty();
  }

  private synchronized @Nullable Request requestOf(Dataset<?> dataset) {
    return requests.get(dataset);
  }

  /**
   * A copy may fail because its executor has just died, so the cache is filled once more while
   * there is a lineage. If it fails again, the records cannot be serialized, and one copy has to
   * do.
   */
  private static <T> void keepInCache(Dataset<T> dataset) throws InterruptedException {
    if (!dataset.truncateToCache(fillCache(dataset), true)) {
      dataset.truncateToCache(fillCache(dataset), false);
    }
  }

  /**
   * * Returns each partition's revision. The job before may have needed only some partitions, and
   * opening one stores all of it.
   */
  private static <T> List<Integer> fillCache(Dataset<T> dataset) {
    dataset.overrideStorageLevel(withDisk(dataset.storageLevel()));
    return OneFromEach.run(
        dataset.mapPartitions(
            (records, computation) -> List.of(computation.revision()).iterator(), false));
  }

  private static StorageLevel withDisk(StorageLevel level) {
    return level.isValid()
        ? StorageLevel.apply(
            true, level.useMemory(), level.useOffHeap(), level.deserialized(), level.replication())
        : StorageLevel.MEMORY_AND_DISK();
  }
}
