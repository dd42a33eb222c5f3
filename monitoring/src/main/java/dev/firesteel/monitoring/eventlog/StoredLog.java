package dev.firesteel.monitoring.eventlog;

import dev.firesteel.core.data.io.FileStatus;
import dev.firesteel.core.data.io.FileSystem;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * An event log as it was when it was listed.
 *
 * @param path its file, or its folder if it is rolled
 * @param files in the order of their events
 */
public record StoredLog(
    FileSystem fileSystem, String path, List<FileStatus> files, boolean inProgress) {
  private static final Pattern ROLLED = Pattern.compile(LogOutput.ROLLED_FILE + "(\\d{1,18})_.*");

  /**
   * Spark's History Server replaces old rolled files by one that has this added to the last one's
   * name.
   */
  private static final String COMPACTED = ".compact";

  /** Whether an entry of a log folder is meant to be a log. */
  public static boolean isCandidate(FileStatus entry) {
    return entry.isFolder()
        ? entry.name().startsWith(LogOutput.ROLLING_FOLDER)
        : entry.kind() == FileStatus.Kind.FILE && !entry.name().startsWith(".");
  }

  public static StoredLog of(FileSystem fileSystem, FileStatus entry) throws IOException {
    if (!entry.isFolder()) {
      return new StoredLog(
          fileSystem, entry.path(), List.of(entry), entry.name().endsWith(LogOutput.IN_PROGRESS));
    }
    boolean inProgress = true;
    NavigableMap<Long, FileStatus> rolled = new TreeMap<>();
    long first = 1;
    for (FileStatus file : fileSystem.list(entry.path(), name -> !name.startsWith("."))) {
      Matcher name = ROLLED.matcher(file.name());
      if (file.name().startsWith(LogOutput.STATUS_FILE)) {
        inProgress = file.name().endsWith(LogOutput.IN_PROGRESS);
      } else if (name.matches() && file.name().endsWith(COMPACTED)) {
        rolled.put(Long.parseLong(name.group(1)), file);
        first = Math.max(first, Long.parseLong(name.group(1)));
      } else if (name.matches()) {
        rolled.putIfAbsent(Long.parseLong(name.group(1)), file);
      }
    }
    List<FileStatus> files = new ArrayList<>();
    for (Map.Entry<Long, FileStatus> file : rolled.tailMap(first).entrySet()) {
      if (file.getKey() != first + files.size()) {
        throw new IOException("Its file number " + (first + files.size()) + " is missing.");
      }
      files.add(file.getValue());
    }
    return new StoredLog(fileSystem, entry.path(), files, inProgress);
  }

  public long size() {
    return files.stream().mapToLong(FileStatus::size).sum();
  }

  /** {@code offset} counts only for a file that is not compressed. */
  InputStream open(FileStatus file, long offset) throws IOException {
    String name =
        Strings.CS.removeEnd(Strings.CS.removeEnd(file.name(), LogOutput.IN_PROGRESS), COMPACTED);
    Optional<LogCodec> codec = LogCodec.named(StringUtils.substringAfterLast(name, '.'));
    if (codec.isEmpty() || file.size() == 0) {
      return fileSystem.open(file.path(), offset);
    }
    InputStream stored = new BufferedInputStream(fileSystem.open(file.path(), 0), 1 << 16);
    try {
      return codec.get().decompress(stored);
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw e;
    }
  }
}
