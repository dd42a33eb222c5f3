package dev.firesteel.monitoring.eventlog;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.events.EventLog;
import dev.firesteel.core.events.ServiceContext;
import dev.firesteel.core.io.FileStatus;
import dev.firesteel.core.io.FileSystem;
import dev.firesteel.core.scheduler.SchedulerEvent;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.function.FailableConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One application's log: a file that is named after it, with {@code .inprogress} added until its
 * end has been written. After a failed write it takes nothing more, and keeps that name.
 */
public final class EventLogFile implements EventLog {
  static final Setting<String> FOLDER =
      Setting.string("spark.eventLog.dir", "/tmp/spark-events")
          .describedAs("The folder for event logs, on any installed file system. It must exist.");
  static final Setting<Boolean> OVERWRITE =
      Setting.bool("spark.eventLog.overwrite", false)
          .describedAs("Whether an event log may replace one of the same name.");
  public static final Setting<Optional<String>> ATTEMPT_ID =
      Setting.optionalString("spark.app.attempt.id")
          .describedAs("Set by a cluster manager that restarts drivers: which attempt this is.");

  private static final Logger LOG = LoggerFactory.getLogger(EventLogFile.class);
  private static final String IN_PROGRESS = ".inprogress";

  private record Open(FileSystem fileSystem, String path, OutputStream stream, EventJson json) {}

  private @Nullable Open open;

  @Override
  public void start(ServiceContext context) throws IOException {
    Settings settings = context.settings();
    // A bad spark.redaction.regex is refused here, and does not cut the log short later.
    Map<String, String> shownSettings = SecurityManager.redact(settings.asMap(), settings);
    FileSystem fileSystem = context.fileSystems().forPath(settings.get(FOLDER));
    String folder = fileSystem.qualify(settings.get(FOLDER));
    if (fileSystem
        .status(folder)
        .filter(found -> found.kind() == FileStatus.Kind.FOLDER)
        .isEmpty()) {
      throw new FileNotFoundException(
          "There is no folder "
              + folder
              + " for the event log. Make it, or set "
              + FOLDER.key()
              + ".");
    }
    // The History Server would take what follows a dot for the name of a codec.
    String name =
        (context.appId() + settings.get(ATTEMPT_ID).map(id -> "_" + id).orElse(""))
            .replaceAll("[^\\w-]", "_");
    String path = FileSystem.child(folder, name);
    for (String taken : List.of(path, path + IN_PROGRESS)) {
      if (settings.get(OVERWRITE)) {
        fileSystem.delete(taken);
      } else if (fileSystem.status(taken).isPresent()) {
        throw new IOException(
            "The event log " + taken + " exists. Move it, or set " + OVERWRITE.key() + ".");
      }
    }
    OutputStream stream = fileSystem.create(path + IN_PROGRESS);
    open =
        new Open(
            fileSystem, path, stream, new EventJson(context, shownSettings, new JsonLines(stream)));
    LOG.info("Writing the event log to {}.", path);
  }

  @Override
  public void onEvent(SchedulerEvent event) throws IOException {
    write(log -> log.json.write(event));
  }

  @Override
  public void caughtUp() throws IOException {
    write(log -> log.json.flush());
  }

  @Override
  public void stop() throws IOException {
    write(
        log -> {
          log.json.flush();
          log.stream.close();
          log.fileSystem.move(log.path + IN_PROGRESS, log.path);
        });
  }

  private void write(FailableConsumer<Open, IOException> step) throws IOException {
    Open log = open;
    if (log == null) {
      return;
    }
    try {
      step.accept(log);
    } catch (IOException | RuntimeException e) {
      open = null;
      try (OutputStream abandoned = log.stream) {
        throw new IOException(
            "The event log "
                + log.path
                + IN_PROGRESS
                + " ends here, since it cannot be written: "
                + e,
            e);
      }
    }
  }
}
