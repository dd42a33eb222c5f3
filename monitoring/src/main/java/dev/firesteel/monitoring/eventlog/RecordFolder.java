package dev.firesteel.monitoring.eventlog;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.events.ServiceContext;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Where a user's runs leave their records. The oldest make way for new ones. */
public final class RecordFolder {
  static final Setting<Optional<String>> PATH =
      Setting.optionalString("spark.firesteel.history.dir")
          .describedAs(
              "Stands in for ~/.firesteel/history, the local folder for the records of runs.");
  static final Setting<Long> MAX_SIZE =
      Setting.size("spark.firesteel.history.maxSize", "512m", ByteUnit.BYTE)
          .atLeast(1 << 20)
          .describedAs("How much the records of runs may take together. One run gets a quarter.");

  /** Nothing else in the folder is ever deleted. */
  private static final String PREFIX = "run-";

  private record Stored(Path file, long size, FileTime modified) {}

  private final Path path;
  private final long maxBytes;

  public RecordFolder(Settings settings) {
    String home = System.getenv().getOrDefault("HOME", "");
    path =
        settings
            .get(PATH)
            .map(Path::of)
            .orElse(
                Path.of(
                    home.isBlank() ? System.getProperty("user.home") : home,
                    ".firesteel",
                    "history"))
            .toAbsolutePath();
    maxBytes = settings.get(MAX_SIZE);
  }

  /** Qualified, since a path without a scheme may be on HDFS. */
  public String location() {
    return "file:" + path;
  }

  long maxBytesOfOne() {
    return maxBytes / 4;
  }

  LogOutput create(ServiceContext context) throws IOException {
    LogOutput.Form form =
        new LogOutput.Form(
            Optional.of(LogCodec.LZ4),
            Optional.empty(),
            PosixFilePermissions.fromString("rw-------"));
    return new LogOutput(
        context.fileSystems().forPath(location()),
        location(),
        PREFIX + LogWriter.nameFor(context),
        form);
  }

  void makeRoomFor(long bytes) throws IOException {
    Files.createDirectories(
        path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    long total = bytes;
    for (Stored record : newestFirst()) {
      total += record.size;
      if (total > maxBytes) {
        Files.deleteIfExists(record.file);
      }
    }
  }

  private List<Stored> newestFirst() throws IOException {
    List<Stored> records = new ArrayList<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(path, PREFIX + "*.{lz4,lz4.inprogress}")) {
      for (Path file : files) {
        try {
          records.add(new Stored(file, Files.size(file), Files.getLastModifiedTime(file)));
        } catch (NoSuchFileException gone) {
          // Another run has deleted or finished it.
        }
      }
    }
    records.sort(Comparator.comparing(Stored::modified).reversed());
    return records;
  }
}
