package dev.firesteel.core.data.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** What an earlier save left in a folder. It is set aside, and comes back if this save fails. */
final class EarlierOutput {
  /** With Hadoop's checksums, which would not fit the new parts. */
  private static final Pattern NAMES = Pattern.compile("\\.?(_SUCCESS|part-\\d{5,})(\\..+)?");

  private final FileSystem fileSystem;
  private final String folder;
  private final String aside;
  private final List<String> moved = new ArrayList<>();

  EarlierOutput(FileSystem fileSystem, String folder, String aside) {
    this.fileSystem = fileSystem;
    this.folder = folder;
    this.aside = aside;
  }

  /** The mark of success goes first and returns last, so that it never stands beside a mix. */
  void setAside() throws IOException {
    List<FileStatus> files =
        new ArrayList<>(fileSystem.list(folder, name -> NAMES.matcher(name).matches()));
    files.removeIf(FileStatus::isFolder);
    files.sort(Comparator.comparing(file -> !file.name().equals(OutputFolder.SUCCESS)));
    for (FileStatus file : files) {
      fileSystem.move(file.path(), FileSystem.child(aside, file.name()));
      moved.add(file.name());
    }
  }

  void restore() throws IOException {
    for (int i = moved.size() - 1; i >= 0; i--) {
      fileSystem.move(
          FileSystem.child(aside, moved.get(i)), FileSystem.child(folder, moved.get(i)));
    }
  }
}
