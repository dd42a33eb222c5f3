package dev.firesteel.deploy.worker;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.deploy.protocol.DriverSpec;
import dev.firesteel.deploy.protocol.ProcessSpec;
import dev.firesteel.deploy.protocol.WorkerMessage.LogFileRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Where a Worker keeps its processes' output: {@code APPLICATION/EXECUTOR/} and {@code DRIVER/}.
 * Folders that have not been written to for long are deleted.
 */
final class WorkFolder {
  private static final Setting<Boolean> CLEANUP =
      Setting.bool("spark.worker.cleanup.enabled", true)
          .describedAs("Whether a Worker deletes the old folders of applications and drivers.");
  private static final Setting<Duration> INTERVAL =
      Setting.duration("spark.worker.cleanup.interval", "1800s", SECONDS)
          .atLeast(1)
          .describedAs("How often a Worker looks for old folders.");
  private static final Setting<Duration> TIME_TO_LIVE =
      Setting.duration("spark.worker.cleanup.appDataTtl", "604800s", SECONDS)
          .atLeast(0)
          .describedAs(
              "How long a folder stays after its last change, once nothing of its owner runs on the Worker.");

  /** Whatever else people keep in the work folder is left alone. */
  private static final String OWNER_ID = "(app|driver)-\\d{14}-\\d{4,}";

  private final Path root;
  private final long interval;
  private final Duration timeToLive;
  private long nextCleaning;
  private volatile @Nullable Thread cleaner;

  WorkFolder(Path folder, Settings settings) {
    root = folder.toAbsolutePath();
    interval = settings.get(INTERVAL).toMillis();
    timeToLive = settings.get(TIME_TO_LIVE);
    nextCleaning = settings.get(CLEANUP) ? interval : Long.MAX_VALUE;
    try {
      if (!Files.isDirectory(root)) {
        Files.createDirectories(root);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot make the work folder " + root + " (" + e + "). Choose another.", e);
    }
  }

  Path root() {
    return root;
  }

  /** A driver's attempts share one. */
  Path make(ProcessSpec process) throws IOException {
    Path owners = root.resolve(process.id().ownerId());
    return Files.createDirectories(
        process instanceof DriverSpec
            ? owners
            : owners.resolve(Integer.toString(process.id().number())));
  }

  /** Follows no link, which a task could have put there. */
  Optional<Path> logFile(LogFileRequest request) {
    if (!request.ownerId().matches(OWNER_ID)
        || !List.of("stdout", "stderr").contains(request.stream())) {
      return Optional.empty();
    }
    try {
      Path file =
          root.toRealPath()
              .resolve(request.ownerId())
              .resolve(request.executor().map(String::valueOf).orElse(""))
              .resolve(request.stream());
      return Files.isRegularFile(file) && file.toRealPath().equals(file)
          ? Optional.of(file)
          : Optional.empty();
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  boolean isDueForCleaning(long now) {
    Thread last = cleaner;
    return now >= nextCleaning && (last == null || !last.isAlive());
  }

  void cleanInBackground(Set<String> busyOwners, long now) {
    nextCleaning = now + interval;
    Thread thread = Threads.daemon("work-folder-cleaner", () -> clean(busyOwners, Instant.now()));
    cleaner = thread;
    thread.start();
  }

  void awaitCleaning() {
    Thread last = cleaner;
    if (last != null) {
      Threads.join(last);
    }
  }

  void clean(Set<String> busyOwners, Instant now) {
    for (String name : Objects.requireNonNullElse(root.toFile().list(), new String[0])) {
      try {
        if (name.matches(OWNER_ID)
            && !busyOwners.contains(name)
            && !hasChangedSince(root.resolve(name), now.minus(timeToLive))) {
          Folders.deleteRecursively(root.resolve(name));
        }
      } catch (IOException | UncheckedIOException e) {
        LoggerFactory.getLogger(Worker.class)
            .warn("Cannot clean up {}: {}", root.resolve(name), e.toString());
      }
    }
  }

  private static boolean hasChangedSince(Path folder, Instant time) throws IOException {
    try (Stream<Path> recent =
        Files.find(
            folder,
            Integer.MAX_VALUE,
            (path, attributes) -> attributes.lastModifiedTime().toInstant().isAfter(time))) {
      return recent.findAny().isPresent();
    }
  }
}
