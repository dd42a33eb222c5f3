package dev.firesteel.hadoop;

import dev.firesteel.core.data.io.FileStatus;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.InputFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Notes how the files of an InputFormat's splits were, so that tasks notice a change. */
record ListedFiles(FileSystems files, FrozenConfiguration configuration) {
  /** An object store takes a request for each file, or one for each thousand in their folder. */
  private static final int FEW_FILES = 8;

  record Listed(FileStatus status, long atMillis) implements Serializable {}

  List<PackedSplit> note(List<PackedSplit> splits, long atMillis) throws IOException {
    Map<Path, Set<String>> namesByFolder = new HashMap<>();
    for (PackedSplit split : splits) {
      Path file = split.file() == null ? null : new Path(split.file());
      if (file != null && file.toUri().getScheme() != null && !file.isRoot()) {
        namesByFolder.computeIfAbsent(file.getParent(), key -> new HashSet<>()).add(file.getName());
      }
    }
    Map<String, FileStatus> found = new HashMap<>();
    for (Map.Entry<Path, Set<String>> folder : namesByFolder.entrySet()) {
      for (FileStatus status : statuses(folder.getKey().toString(), folder.getValue())) {
        if (status.kind() == FileStatus.Kind.FILE) {
          found.put(status.path(), status);
        }
      }
    }
    List<PackedSplit> noted = new ArrayList<>();
    for (PackedSplit split : splits) {
      FileStatus status = found.get(split.file());
      noted.add(status == null ? split : split.listedAs(new Listed(status, atMillis)));
    }
    return noted;
  }

  InputFile fileOf(Listed listed) {
    return new InputFile(fileSystemOf(listed.status().path()), listed.status(), listed.atMillis());
  }

  private List<FileStatus> statuses(String folder, Set<String> names) throws IOException {
    FileSystem fileSystem = fileSystemOf(folder);
    if (names.size() > FEW_FILES) {
      return fileSystem.list(folder, names::contains);
    }
    List<FileStatus> found = new ArrayList<>();
    for (String name : names) {
      fileSystem.status(FileSystem.child(folder, name)).ifPresent(found::add);
    }
    return found;
  }

  private FileSystem fileSystemOf(String path) {
    return FileSystems.isRemote(path)
        ? HadoopFileSystem.of(new Path(path), configuration)
        : files.forPath(path);
  }
}
