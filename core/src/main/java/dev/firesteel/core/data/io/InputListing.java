package dev.firesteel.core.data.io;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Turns what a user names as input (files, folders, patterns, comma lists) into files. */
public final class InputListing {
  private static final String RECURSIVE = "mapreduce.input.fileinputformat.input.dir.recursive";

  private final FileSystems fileSystems;
  private final long startedAtMillis = System.currentTimeMillis();
  private final List<InputFile> files = new ArrayList<>();

  private InputListing(FileSystems fileSystems) {
    this.fileSystems = fileSystems;
  }

  /** A list keeps its order and its repeats. Matches and a folder's files come in name order. */
  public static List<InputFile> of(FileSystems fileSystems, String paths) throws IOException {
    InputListing listing = new InputListing(fileSystems);
    for (String path : listing.entries(paths)) {
      listing.addEntry(path);
    }
    return listing.files;
  }

  private List<String> entries(String paths) throws IOException {
    List<String> entries = Glob.split(paths, ',');
    if (entries.size() == 1 || isOneName(paths)) {
      return List.of(paths);
    }
    // Lists that are built in a loop often end in a comma.
    entries.removeIf(String::isEmpty);
    return entries.isEmpty() ? List.of(paths) : entries;
  }

  private boolean isOneName(String paths) throws IOException {
    if (paths.indexOf(":/", paths.indexOf(',')) >= 0) {
      return false;
    }
    FileSystem fileSystem = fileSystems.forPath(paths);
    return new Glob(fileSystem).literally(fileSystem.qualify(paths)).isPresent();
  }

  private void addEntry(String entry) throws IOException {
    FileSystem fileSystem = fileSystems.forPath(entry);
    String path = fileSystem.qualify(entry);
    List<FileStatus> matches = new ArrayList<>();
    if (Glob.isPattern(path)) {
      matches.addAll(new Glob(fileSystem).matches(path));
    } else {
      Optional<FileStatus> named = fileSystem.status(path);
      if (named.isPresent()) {
        matches.add(named.get());
      }
    }
    boolean anyVisible = false;
    for (FileStatus match : matches) {
      if (isVisible(match.name())) {
        anyVisible = true;
        add(fileSystem, match);
      }
    }
    if (!anyVisible) {
      missing(whyMissing(entry, path, !matches.isEmpty()));
    }
  }

  private void add(FileSystem fileSystem, FileStatus match) throws IOException {
    if (match.kind() == FileStatus.Kind.OTHER) {
      throw new IOException(
          "The input "
              + match.path()
              + " is a pipe, a socket, a device, a link to nothing or a stream of unknown length, which tasks cannot read."
              + " Put a plain file there, or use a pattern that leaves it out.");
    }
    if (!match.isFolder()) {
      files.add(new InputFile(fileSystem, match, startedAtMillis));
      return;
    }
    List<FileStatus> children =
        new ArrayList<>(fileSystem.list(match.path(), InputListing::isVisible));
    children.sort(Comparator.comparing(FileStatus::path));
    for (FileStatus child : children) {
      if (child.isFolder() && !isRecursive()) {
        throw new IOException(
            "Path: "
                + child.path()
                + " is a directory inside an input folder, and folders are read one level deep."
                + " Use a pattern that reaches the files, such as "
                + FileSystem.child(match.path(), "*")
                + " for one more level, or list the folders with commas.");
      }
      add(fileSystem, child);
    }
  }

  private boolean isRecursive() {
    return Boolean.parseBoolean(fileSystems.hadoopProperty(RECURSIVE).orElse("").strip());
  }

  private void missing(String message) throws FileNotFoundException {
    if (!fileSystems.ignoresMissingFiles()) {
      throw new FileNotFoundException(message);
    }
    LoggerFactory.getLogger(InputListing.class).warn("Skipping an input. {}", message);
  }

  private static String whyMissing(String entry, String path, boolean hidden) {
    if (hidden) {
      return "Input path "
          + path
          + " names only hidden files, whose names start with '_' or '.'. They are never read:"
          + " rename them.";
    }
    String problem =
        Glob.isPattern(entry)
            ? "Input Pattern " + path + " matches 0 files."
            : "Input path does not exist: " + path + ".";
    String cure =
        entry.contains("%")
            ? " Paths are literal, also in URIs: write a space as a space, not as %20."
            : path.startsWith(LocalFileSystem.SCHEME)
                ? " Check the spelling; a relative path starts from the driver's working folder."
                : " Check the spelling; for a local file, write file:///folder/name.";
    return problem + cure + (path.contains(entry) ? "" : " It was given as '" + entry + "'.");
  }

  private static boolean isVisible(String name) {
    return !name.startsWith("_") && !name.startsWith(".");
  }
}
