package dev.firesteel.core.io;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;

/** Picks the file system of a path by its scheme, and says which faults in inputs are tolerated. */
public final class FileSystems {
  static final Setting<Boolean> IGNORE_MISSING_FILES =
      Setting.bool("spark.files.ignoreMissingFiles", false)
          .describedAs("Whether an input that is missing is skipped, with a warning.");
  static final Setting<Boolean> IGNORE_CORRUPT_FILES =
      Setting.bool("spark.files.ignoreCorruptFiles", false)
          .describedAs(
              "Whether the rest of a corrupt input is skipped, with a warning. The records read"
                  + " before the damage are kept.");

  private final FileSystem local = new LocalFileSystem();
  private final boolean ignoresMissingFiles;
  private final boolean ignoresCorruptFiles;

  public FileSystems(Settings settings) {
    ignoresMissingFiles = settings.get(IGNORE_MISSING_FILES);
    ignoresCorruptFiles = settings.get(IGNORE_CORRUPT_FILES);
  }

  /**
   * Returns the file system that holds a path. One without a scheme is local.
   *
   * @throws IllegalArgumentException if the path is empty, or nothing serves its scheme
   */
  public FileSystem forPath(String path) {
    if (path.isEmpty()) {
      throw new IllegalArgumentException("The path is empty. Name a file or a folder.");
    }
    String scheme = schemeOf(path);
    if (scheme.isEmpty() || scheme.equalsIgnoreCase(LocalFileSystem.SCHEME)) {
      return local;
    }
    throw new IllegalArgumentException(
        "No file system is installed for '"
            + scheme
            + "' paths, only for 'file:'. Copy or mount the data where every executor sees it, and"
            + " use that path.");
  }

  public boolean ignoresMissingFiles() {
    return ignoresMissingFiles;
  }

  public boolean ignoresCorruptFiles() {
    return ignoresCorruptFiles;
  }

  /** A slash must follow the colon, so that {@code log:12:00.txt} is a file's name. */
  private static String schemeOf(String path) {
    int colon = path.indexOf(":/");
    if (colon < 1 || !Character.isLetter(path.charAt(0))) {
      return "";
    }
    for (int i = 1; i < colon; i++) {
      char c = path.charAt(i);
      if (!Character.isLetterOrDigit(c) && "+-.".indexOf(c) < 0) {
        return "";
      }
    }
    return path.substring(0, colon + 1);
  }
}
