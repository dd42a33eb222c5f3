package dev.firesteel.core.data.io;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Picks the file system of a path by its scheme and the codec of a file by its suffix, and says
 * which faults in inputs are tolerated. Hadoop is loaded when one of these needs it. Thread-safe.
 */
public final class FileSystems {
  static final Setting<Boolean> IGNORE_MISSING_FILES =
      Setting.bool("spark.files.ignoreMissingFiles", false)
          .describedAs("Whether an input that is missing is skipped, with a warning.");
  static final Setting<Boolean> IGNORE_CORRUPT_FILES =
      Setting.bool("spark.files.ignoreCorruptFiles", false)
          .describedAs(
              "Whether the rest of a corrupt input is skipped, with a warning. The records read"
                  + " before the damage are kept.");

  static final Setting<Optional<String>> HADOOP_PROPERTIES =
      Setting.optionalString("spark.hadoop.<KEY>")
          .describedAs("Sets KEY in Hadoop's configuration, over the files in HADOOP_CONF_DIR.");

  private static final String HADOOP_PREFIX = "spark.hadoop.";
  private static final String DEFAULT_FILE_SYSTEM = "fs.defaultFS";

  private final FileSystem local;
  private final Settings settings;
  private final Supplier<ClassLoader> userClasses;
  private final boolean ignoresMissingFiles;
  private final boolean ignoresCorruptFiles;

  // Guarded by this.
  private @Nullable HadoopStorage hadoop;
  private boolean lookedForConfiguration;
  private @Nullable Consumer<HadoopStorage> whenLoaded;

  public FileSystems(Settings settings) {
    this(settings, FileSystems.class::getClassLoader);
  }

  /** Hadoop looks for file systems and codecs among the user's classes. */
  public FileSystems(Settings settings, Supplier<ClassLoader> userClasses) {
    this.settings = settings;
    this.userClasses = userClasses;
    local = new LocalFileSystem(settings.raw("spark.master").orElse("").startsWith("local"));
    ignoresMissingFiles = settings.get(IGNORE_MISSING_FILES);
    ignoresCorruptFiles = settings.get(IGNORE_CORRUPT_FILES);
  }

  /** Whether a jar or a file to ship is not on this machine. One without a scheme always is. */
  public static boolean isRemote(String path) {
    String scheme = schemeOf(path);
    return !scheme.isEmpty() && !isLocal(scheme) && !scheme.equalsIgnoreCase("local:");
  }

  /**
   * Returns the file system that holds a path. One without a scheme is on Hadoop's default file
   * system, which is the local one unless a configuration says otherwise.
   *
   * @throws IllegalArgumentException if the path is empty, or Hadoop does not know its scheme
   */
  public FileSystem forPath(String path) {
    if (path.isEmpty()) {
      throw new IllegalArgumentException("The path is empty. Name a file or a folder.");
    }
    String place = schemeOf(path).isEmpty() ? defaultFileSystem() : path;
    String scheme = schemeOf(place);
    return isLocal(scheme) ? local : hadoop("A '" + scheme + "' path").fileSystem(place);
  }

  /** Copies a file, or a folder with all that it holds, into a local folder. Returns the copy. */
  public Path download(String path, Path folder) throws IOException {
    FileSystem source = forPath(path);
    Optional<FileStatus> found = source.status(source.qualify(path));
    if (found.isEmpty()) {
      throw new FileNotFoundException("File " + path + " does not exist.");
    }
    return download(source, found.get(), folder);
  }

  public ClassLoader userClasses() {
    return userClasses.get();
  }

  /** Loads Hadoop, or says what to add. */
  public HadoopStorage hadoop() {
    return hadoop("This call");
  }

  /** A value of Hadoop's configuration. Hadoop is loaded only if something configures it. */
  public Optional<String> hadoopProperty(String key) {
    HadoopStorage configured = hadoopIfConfigured();
    return configured == null ? settings.raw(HADOOP_PREFIX + key) : configured.property(key);
  }

  /** As {@link HadoopStorage#user}. */
  public Optional<String> hadoopUser() {
    return HadoopLogin.mayMatter(settings, userClasses.get()) ? hadoop().user() : Optional.empty();
  }

  /**
   * As {@link HadoopStorage#shareTokens}. Without a sign of Kerberos, it waits for Hadoop's use.
   */
  public synchronized void shareTokens(byte[] managed, Consumer<byte[]> recipient) {
    if (hadoop != null || HadoopLogin.mayMatter(settings, userClasses.get())) {
      hadoop().shareTokens(managed, recipient);
    } else {
      whenLoaded = loaded -> loaded.shareTokens(managed, recipient);
    }
  }

  public synchronized void stopSharingTokens() {
    whenLoaded = null;
    if (hadoop != null) {
      hadoop.stopSharingTokens();
    }
  }

  /** The codec of a class of Hadoop's. Gzip and bzip2 work without Hadoop. */
  public FileCodec codecNamed(String className) {
    Compression builtIn = Compression.ofHadoopCodec(className);
    return builtIn != null ? builtIn : hadoop("The codec " + className).codecNamed(className);
  }

  /** Gives a file the codec of Hadoop's that its suffix selects, if it needs one. */
  public InputFile withCodec(InputFile file) {
    HadoopStorage codecs =
        Compression.needsHadoop(file) ? hadoop("Reading " + file.path()) : hadoopIfConfigured();
    if (codecs == null || Compression.bySuffix(file) != Compression.NONE) {
      return file;
    }
    return codecs.codecOfFile(file.path()).map(file::decodedBy).orElse(file);
  }

  /** Whether a save is refused if its output exists. */
  public boolean validatesOutputs() {
    return !hadoopProperty("validateOutputSpecs").orElse("").strip().equalsIgnoreCase("false");
  }

  public boolean ignoresMissingFiles() {
    return ignoresMissingFiles;
  }

  public boolean ignoresCorruptFiles() {
    return ignoresCorruptFiles;
  }

  private String defaultFileSystem() {
    String given = hadoopProperty(DEFAULT_FILE_SYSTEM).orElse("file:///").strip();
    if (schemeOf(given).isEmpty()) {
      throw new IllegalArgumentException(
          DEFAULT_FILE_SYSTEM + " is '" + given + "', but must be a URL such as hdfs://host:8020.");
    }
    return given;
  }

  private synchronized HadoopStorage hadoop(String purpose) {
    if (hadoop == null) {
      ClassLoader loader = userClasses.get();
      hadoop =
          HadoopBridge.load(HadoopStorage.Provider.class, loader, purpose).open(settings, loader);
      if (whenLoaded != null) {
        whenLoaded.accept(hadoop);
      }
    }
    return hadoop;
  }

  private synchronized @Nullable HadoopStorage hadoopIfConfigured() {
    if (hadoop == null && !lookedForConfiguration) {
      if (hasHadoopConfiguration() && HadoopBridge.isInstalled(userClasses.get())) {
        hadoop();
      }
      lookedForConfiguration = true;
    }
    return hadoop;
  }

  private boolean hasHadoopConfiguration() {
    return !System.getenv().getOrDefault("HADOOP_CONF_DIR", "").isBlank()
        || !System.getenv().getOrDefault("YARN_CONF_DIR", "").isBlank()
        || !settings.withPrefix(HADOOP_PREFIX).isEmpty()
        || userClasses.get().getResource("core-site.xml") != null;
  }

  private static Path download(FileSystem source, FileStatus entry, Path folder)
      throws IOException {
    String name = entry.name();
    if (name.isEmpty() || name.equals(".") || name.equals("..")) {
      throw new IOException(entry.path() + " has no name that a local copy could take.");
    }
    Path copy = folder.resolve(name);
    if (entry.isFolder()) {
      Files.createDirectory(copy);
      for (FileStatus child : source.list(entry.path(), any -> true)) {
        download(source, child, copy);
      }
    } else {
      try (InputStream content = source.open(entry.path(), 0)) {
        Files.copy(content, copy);
      }
    }
    return copy;
  }

  private static boolean isLocal(String scheme) {
    return scheme.equalsIgnoreCase(LocalFileSystem.SCHEME);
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
