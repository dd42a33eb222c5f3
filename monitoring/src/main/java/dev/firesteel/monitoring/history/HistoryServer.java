package dev.firesteel.monitoring.history;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.monitoring.eventlog.EventLogFile;
import dev.firesteel.monitoring.eventlog.LogReader;
import dev.firesteel.monitoring.eventlog.RecordFolder;
import dev.firesteel.monitoring.http.HttpService;
import dev.firesteel.monitoring.http.PublicUrl;
import dev.firesteel.monitoring.status.Redaction;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Serves the web UI of the applications whose event logs lie in some folders. */
public final class HistoryServer implements AutoCloseable {
  public static final Setting<List<String>> LOG_DIRECTORY =
      Setting.list("spark.history.fs.logDirectory")
          .describedAs(
              "The folders that the history server reads. If unset, spark.eventLog.dir and the private records of runs.");
  static final Setting<Duration> UPDATE_INTERVAL =
      Setting.duration("spark.history.fs.update.interval", "10s", TimeUnit.SECONDS)
          .atLeast(1)
          .describedAs("How often the history server looks for new and changed logs.");

  private final LogIndex index;
  private final OpenedLogs opened;
  private final HttpService http;
  private final ScheduledExecutorService scanner;

  /** Returns at once. Throws if a folder that the settings name is missing. */
  public HistoryServer(String host, int port, Settings settings, SecurityManager security)
      throws IOException {
    FileSystems fileSystems = new FileSystems(settings);
    List<String> named = settings.get(LOG_DIRECTORY);
    for (String place : named) {
      FileSystem fileSystem = fileSystems.forPath(place);
      if (fileSystem.status(fileSystem.qualify(place)).isEmpty()) {
        throw new FileNotFoundException(
            "There is no event log, or folder of them, at " + fileSystem.qualify(place) + ".");
      }
    }
    String records = new RecordFolder(settings).location();
    List<String> places =
        named.isEmpty() ? List.of(settings.get(EventLogFile.FOLDER), records) : named;
    boolean confidential =
        settings.get(SecurityManager.SECRET_IS_RANDOM)
            || places.stream()
                .anyMatch(place -> fileSystems.forPath(place).qualify(place).startsWith(records));
    Duration interval = settings.get(UPDATE_INTERVAL);
    LogReader reader = new LogReader(new Redaction(settings));
    index = new LogIndex(places, fileSystems, reader);
    opened = new OpenedLogs(settings, reader, interval);
    HistoryRoutes routes = new HistoryRoutes(index, opened);
    http =
        HttpService.startForHistory(
            host, port, settings, security, () -> routes.routes(confidential));
    scanner = Executors.newSingleThreadScheduledExecutor(Threads.factory("history-scanner"));
    var unused =
        scanner.scheduleWithFixedDelay(index::scan, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Waits until it listens. */
  public String url() {
    return PublicUrl.of(http.bound().join());
  }

  /** The jobs of the only application, or else the list of them all. */
  public String firstPath() throws InterruptedException {
    boolean complete = index.awaitFirstScan(Duration.ofSeconds(5));
    List<LogIndex.Listed> all = index.newestFirst();
    return complete && all.size() == 1
        ? HistoryRoutes.rootOf(all.get(0).attempt()) + "/jobs/"
        : "/";
  }

  @Override
  public void close() {
    http.close();
    scanner.shutdownNow();
    opened.close();
  }
}
