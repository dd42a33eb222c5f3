package dev.firesteel.monitoring.history;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.monitoring.application.ApplicationView;
import dev.firesteel.monitoring.eventlog.LogReader;
import dev.firesteel.monitoring.eventlog.StoredLog;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Notice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The applications that were looked at last, read into memory. Thread-safe. */
final class OpenedLogs implements AutoCloseable {
  private static final Setting<Integer> RETAINED =
      Setting.integer("spark.history.retainedApplications", 50)
          .atLeast(1)
          .describedAs(
              "How many applications the history server keeps in memory, if they fit in half its heap.");

  private static final int READERS = 2;

  /** How long a request waits for a log. The reading goes on after that. */
  private static final long PATIENCE_SECONDS = 20;

  /** A log in progress is read again only after this many times the time that reading it took. */
  private static final int REST_AFTER_READING = 5;

  /** Generous, for the bound on memory. */
  private static final long BYTES_PER_TASK = 400;

  private static final long BYTES_PER_RDD = 400;

  private record Opened(
      ApplicationStatus status, Optional<Notice> warning, long bytes, long staleAt) {}

  /** {@code previous} is shown while {@code reading} goes on. */
  private record Slot(StoredLog log, CompletableFuture<Opened> reading, @Nullable Opened previous) {
    @Nullable Opened latest() {
      return reading.isDone() && !reading.isCompletedExceptionally() ? reading.join() : previous;
    }
  }

  private final Settings settings;
  private final LogReader reader;
  private final int retained;
  private final long refreshNanos;
  private final ExecutorService readers =
      Executors.newFixedThreadPool(READERS, Threads.factory("history-reader"));
  private final Map<String, Slot> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);

  OpenedLogs(Settings settings, LogReader reader, Duration refresh) {
    this.settings = settings;
    this.reader = reader;
    this.retained = settings.get(RETAINED);
    this.refreshNanos = refresh.toNanos();
  }

  ApplicationView view(StoredLog log, String root) {
    Slot slot = slotFor(log);
    Opened opened = slot.latest();
    try {
      opened = opened != null ? opened : slot.reading.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException | TimeoutException | CancellationException e) {
      throw new HttpException(
          503, "The event log, of " + Formats.bytes(log.size()) + ", is still being read.");
    } catch (ExecutionException e) {
      throw new HttpException(
          503, log.path() + " cannot be read: " + ExceptionUtils.getRootCauseMessage(e));
    }
    return new ApplicationView(
        opened.status, root, opened.status.lastEventTime(), log.inProgress(), opened.warning);
  }

  @Override
  public void close() {
    readers.shutdownNow();
  }

  private synchronized Slot slotFor(StoredLog log) {
    Slot slot = leastRecentFirst.get(log.path());
    if (slot == null || (slot.reading.isDone() && isOutdated(slot, log))) {
      Opened previous = slot != null && log.inProgress() ? slot.latest() : null;
      slot = new Slot(log, CompletableFuture.supplyAsync(() -> read(log), readers), previous);
      leastRecentFirst.put(log.path(), slot);
    } else if (slot.reading.isDone() && slot.previous != null) {
      slot = new Slot(slot.log, slot.reading, null);
      leastRecentFirst.put(log.path(), slot);
    }
    forgetOldest();
    return slot;
  }

  /** On HDFS a file's size says nothing until it is closed, so one in progress goes by time. */
  private static boolean isOutdated(Slot slot, StoredLog log) {
    if (slot.reading.isCompletedExceptionally()) {
      return true;
    }
    return log.inProgress()
        ? System.nanoTime() - slot.reading.join().staleAt > 0
        : slot.log.inProgress() || !slot.log.files().equals(log.files());
  }

  private void forgetOldest() {
    Iterator<Slot> oldest = leastRecentFirst.values().iterator();
    while (leastRecentFirst.size() > 1
        && (leastRecentFirst.size() > retained || bytes() > Runtime.getRuntime().maxMemory() / 2)) {
      oldest.next().reading.cancel(false);
      oldest.remove();
    }
  }

  private long bytes() {
    return leastRecentFirst.values().stream()
        .map(Slot::latest)
        .mapToLong(opened -> opened == null ? 0 : opened.bytes)
        .sum();
  }

  private Opened read(StoredLog log) {
    long start = System.nanoTime();
    ApplicationStatus status;
    try {
      status = new ApplicationStatus(settings, reader.header(log));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Optional<Notice> warning =
        reader
            .replay(log, status::apply)
            .map(damage -> new Notice("This log is damaged, so something may be missing.", damage))
            .or(() -> unfinished(status));
    long rdds =
        status.store().stages().stream()
            .mapToLong(stage -> 1 + stage.outline().datasets().size())
            .sum();
    long end = System.nanoTime();
    return new Opened(
        status,
        warning,
        status.tasks().size() * BYTES_PER_TASK + rdds * BYTES_PER_RDD,
        end + Math.max(refreshNanos, REST_AFTER_READING * (end - start)));
  }

  private static Optional<Notice> unfinished(ApplicationStatus status) {
    return status.endTime() != 0
        ? Optional.empty()
        : Optional.of(
            new Notice(
                "This log has no end.",
                "The application is still running, or it died. This is how it stood at "
                    + Formats.time(status.lastEventTime())
                    + "."));
  }
}
