package dev.firesteel.monitoring.history;

import dev.firesteel.core.data.io.FileStatus;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.monitoring.application.ApplicationList;
import dev.firesteel.monitoring.eventlog.LogReader;
import dev.firesteel.monitoring.eventlog.StoredLog;
import dev.firesteel.monitoring.status.ApplicationHeader;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;
import org.xerial.snappy.SnappyError;

/**
 * Which applications some folders have logs of. A log is read again only when it has changed.
 * Thread-safe.
 */
final class LogIndex {
  record Listed(StoredLog log, ApplicationList.Attempt attempt) {}

  /** A log or a folder that cannot be read. */
  record Problem(String path, String reason) {}

  private final List<String> places;
  private final FileSystems fileSystems;
  private final LogReader reader;
  private final Map<String, Listed> listed = new ConcurrentHashMap<>();
  private final Map<String, Problem> problems = new ConcurrentSkipListMap<>();
  private final CountDownLatch scanned = new CountDownLatch(1);

  /** Each place is a folder of logs, or one log. */
  LogIndex(List<String> places, FileSystems fileSystems, LogReader reader) {
    this.places = places;
    this.fileSystems = fileSystems;
    this.reader = reader;
  }

  List<String> places() {
    return places;
  }

  synchronized void scan() {
    Set<String> seen = new HashSet<>();
    for (String place : places) {
      try {
        FileSystem fileSystem = fileSystems.forPath(place);
        for (FileStatus entry : entriesOf(fileSystem, fileSystem.qualify(place))) {
          seen.add(entry.path());
          index(fileSystem, entry);
        }
      } catch (IOException | RuntimeException e) {
        seen.add(place);
        report(place, e);
      }
    }
    listed.keySet().retainAll(seen);
    problems.keySet().retainAll(seen);
    scanned.countDown();
  }

  /** False if the first scan is still going on after that time. */
  boolean awaitFirstScan(Duration patience) throws InterruptedException {
    return scanned.await(patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  List<Listed> newestFirst() {
    return listed.values().stream()
        .sorted(
            Comparator.comparingLong((Listed one) -> -one.attempt.startTime())
                .thenComparing(one -> one.log.path()))
        .toList();
  }

  /**
   * Newest first. A link may lead to a log that has only just been written, so a miss looks again.
   */
  List<Listed> attemptsOf(String appId) {
    Predicate<Listed> wanted = one -> one.attempt.id().equals(appId);
    // Until the first scan has ended, some of its attempts may be missing.
    if (scanned.getCount() > 0 || listed.values().stream().noneMatch(wanted)) {
      scan();
    }
    return newestFirst().stream().filter(wanted).toList();
  }

  List<Problem> problems() {
    return List.copyOf(problems.values());
  }

  private static List<FileStatus> entriesOf(FileSystem fileSystem, String place)
      throws IOException {
    Optional<FileStatus> found = fileSystem.status(place);
    if (found.isEmpty() || StoredLog.isCandidate(found.get())) {
      return found.stream().toList();
    }
    return fileSystem.list(place, name -> true).stream().filter(StoredLog::isCandidate).toList();
  }

  private void index(FileSystem fileSystem, FileStatus entry) {
    try {
      StoredLog log = StoredLog.of(fileSystem, entry);
      Listed known = listed.get(log.path());
      boolean unchanged =
          known != null
              && known.log.files().equals(log.files())
              && known.log.inProgress() == log.inProgress();
      if (unchanged || (log.inProgress() && log.size() == 0)) {
        return;
      }
      ApplicationHeader header = reader.header(log);
      long endTime = log.inProgress() ? 0 : reader.endTime(log);
      listed.put(
          log.path(),
          new Listed(
              log,
              ApplicationList.Attempt.of(header, endTime, Math.max(header.startTime(), endTime))));
      if (endTime == 0 && !log.inProgress()) {
        throw new IOException("Its end is missing. What comes before it can be opened.");
      }
      problems.remove(log.path());
    } catch (IOException | RuntimeException | SnappyError e) {
      report(entry.path(), e);
    }
  }

  private void report(String path, Throwable failure) {
    Problem problem =
        new Problem(
            path,
            failure.getClass() == IOException.class
                ? String.valueOf(failure.getMessage())
                : failure.toString());
    if (!problem.equals(problems.put(path, problem))) {
      LoggerFactory.getLogger(LogIndex.class).warn("Cannot read {}: {}", path, problem.reason);
    }
  }
}
