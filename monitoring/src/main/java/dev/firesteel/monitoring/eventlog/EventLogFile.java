package dev.firesteel.monitoring.eventlog;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileStatus;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.events.EventLog;
import dev.firesteel.core.scheduler.events.ServiceContext;
import dev.firesteel.monitoring.status.Redaction;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The event log that {@code spark.eventLog.enabled} asks for. */
public final class EventLogFile implements EventLog {
  public static final Setting<String> FOLDER =
      Setting.string("spark.eventLog.dir", "/tmp/spark-events")
          .describedAs("The folder for event logs, on any installed file system. It must exist.");
  static final Setting<Boolean> OVERWRITE =
      Setting.bool("spark.eventLog.overwrite", false)
          .describedAs("Whether an event log may replace one of the same name.");
  static final Setting<Boolean> COMPRESS =
      Setting.bool("spark.eventLog.compress", false)
          .describedAs("Whether the event log is compressed.");
  static final Setting<String> CODEC =
      Setting.string("spark.eventLog.compression.codec", "zstd")
          .describedAs("What compresses the event log: `zstd`, `lz4`, `lzf`, `snappy` or `none`.");
  static final Setting<Boolean> ROLLING =
      Setting.bool("spark.eventLog.rolling.enabled", false)
          .describedAs("Whether the event log is a folder of files, and not one file.");
  static final Setting<Long> MAX_FILE_SIZE =
      Setting.size("spark.eventLog.rolling.maxFileSize", "128m", ByteUnit.BYTE)
          .atLeast(1024)
          .describedAs("The size at which a rolling event log starts its next file.");

  private @Nullable LogWriter writer;

  @Override
  public void start(ServiceContext context) throws IOException {
    Settings settings = context.settings();
    // Bad settings are refused here, and do not cut the log short later.
    Redaction redaction = new Redaction(settings);
    LogOutput.Form form =
        new LogOutput.Form(
            codec(settings),
            settings.get(ROLLING) ? Optional.of(settings.get(MAX_FILE_SIZE)) : Optional.empty(),
            PosixFilePermissions.fromString("rw-rw----"));
    FileSystem fileSystem = context.fileSystems().forPath(settings.get(FOLDER));
    String folder = fileSystem.qualify(settings.get(FOLDER));
    if (fileSystem.status(folder).filter(FileStatus::isFolder).isEmpty()) {
      throw new FileNotFoundException(
          "There is no folder "
              + folder
              + " for the event log. Make it, or set "
              + FOLDER.key()
              + ".");
    }
    String name = LogWriter.nameFor(context);
    String path = LogOutput.pathOf(folder, name, form);
    for (String taken : List.of(path, path + LogOutput.IN_PROGRESS)) {
      if (settings.get(OVERWRITE)) {
        fileSystem.delete(taken);
      } else if (fileSystem.status(taken).isPresent()) {
        throw new IOException(
            "The event log " + taken + " exists. Move it, or set " + OVERWRITE.key() + ".");
      }
    }
    writer = new LogWriter(context, redaction, new LogOutput(fileSystem, folder, name, form));
    LoggerFactory.getLogger(EventLogFile.class).info("Writing the event log to {}.", path);
  }

  @Override
  public void onEvent(SchedulerEvent event) throws IOException {
    Objects.requireNonNull(writer).write(event);
  }

  @Override
  public void caughtUp() throws IOException {
    Objects.requireNonNull(writer).caughtUp();
  }

  @Override
  public void stop() throws IOException {
    Objects.requireNonNull(writer).finish();
    writer.sayHowToOpen();
  }

  private static Optional<LogCodec> codec(Settings settings) {
    String name = settings.get(CODEC);
    if (!settings.get(COMPRESS) || name.strip().equalsIgnoreCase("none")) {
      return Optional.empty();
    }
    return Optional.of(
        LogCodec.named(name)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        CODEC.key()
                            + " cannot be '"
                            + name
                            + "'. Give zstd, lz4, lzf, snappy or none.")));
  }
}
