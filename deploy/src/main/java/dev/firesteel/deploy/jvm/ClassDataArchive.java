package dev.firesteel.deploy.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/**
 * Lets executors map the engine's classes, already parsed and verified, from a file in the user's
 * cache. While there is none, executors list the classes that they load; when one has ended, an
 * {@link ArchiveBuilder} makes the file from its list. Whatever goes wrong, executors start
 * without.
 */
public final class ClassDataArchive {
  static final Setting<Boolean> ENABLED =
      Setting.bool("spark.firesteel.classData.enabled", true)
          .describedAs(
              "Whether executors start from a class-data archive, which a background process"
                  + " builds once after the first job.");
  static final Setting<Optional<String>> FOLDER =
      Setting.optionalString("spark.firesteel.classData.folder")
          .describedAs(
              "Where class-data archives are kept: firesteel, in XDG_CACHE_HOME or ~/.cache, if"
                  + " unset. It is not used unless it is yours alone (mode 0700).");

  static final String ENGINE_JAR_PREFIX = "firesteel-";

  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  /** Options with which a JVM may turn the archive down, and then not use the JDK's own either. */
  private static final List<String> RISKY_OPTIONS =
      List.of(" -XX", " --", " -Xshare", " -Xbootclasspath", " -javaagent", " -agent", " @");

  /** Larger heaps have wider references than the archive. */
  private static final int LARGEST_HEAP_MIB = 30 * 1024;

  /** A list without it comes from an executor that ran no task, and lacks too much. */
  private static final String SIGN_OF_A_TASK = "org/apache/spark/TaskContext";

  private final List<String> jars;
  private final Path folder;

  public ClassDataArchive(List<String> classPath, Settings settings) {
    jars = settings.get(ENABLED) ? engineJars(classPath) : List.of();
    String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    Path standard =
        cache.startsWith("/")
            ? Path.of(cache, "firesteel")
            : Path.of(System.getProperty("user.home"), ".cache", "firesteel");
    Optional<String> chosen = settings.get(FOLDER);
    folder = chosen.isPresent() ? Path.of(chosen.get()).toAbsolutePath() : standard;
  }

  /** An archive can cover only the start of a class path: here, the distribution's folder. */
  private static List<String> engineJars(List<String> classPath) {
    List<String> jars = new ArrayList<>();
    boolean hasEngine = false;
    for (String entry : classPath) {
      File jar = new File(entry);
      if (!jar.isFile() || !jar.getParent().equals(new File(classPath.get(0)).getParent())) {
        break;
      }
      jars.add(entry);
      hasEngine |= jar.getName().startsWith(ENGINE_JAR_PREFIX);
    }
    return hasEngine ? jars : List.of();
  }

  /** The flags for a JVM with exactly this class path. */
  public List<String> flags(int heapMiB, String usersOptions, Path classList) {
    for (String option : RISKY_OPTIONS) {
      if ((" " + usersOptions).contains(option)) {
        return List.of();
      }
    }
    if (jars.isEmpty() || heapMiB > LARGEST_HEAP_MIB || !isFolderPrivate()) {
      return List.of();
    }
    Path archive = folder.resolve(key() + ArchiveBuilder.ARCHIVE_SUFFIX);
    return Files.isRegularFile(archive)
        ? List.of("-XX:SharedArchiveFile=" + archive)
        : List.of("-XX:DumpLoadedClassList=" + classList);
  }

  /** Returns at once. The builder is no child of this process, and has the lowest priority. */
  public void buildInBackground(Path classList) {
    // Orphans become children of process 1, which this one can be in a container.
    if (!Files.exists(classList) || ProcessHandle.current().pid() == 1) {
      return;
    }
    try {
      String classes = Files.readString(classList, ISO_8859_1);
      Path archive = folder.resolve(key() + ArchiveBuilder.ARCHIVE_SUFFIX);
      if (classes.contains(SIGN_OF_A_TASK) && !Files.exists(archive)) {
        ArchiveBuilder.tidy(folder);
        // The list is also the claim: while it is there, nobody else builds this archive.
        Files.writeString(
            ArchiveBuilder.listFor(archive), classes, ISO_8859_1, StandardOpenOption.CREATE_NEW);
        startBuilder(archive);
      }
    } catch (IOException | InterruptedException e) {
      LoggerFactory.getLogger(ClassDataArchive.class).debug("Building no class-data archive.", e);
    }
  }

  private void startBuilder(Path archive) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("sh", "-c", "nice -n 19 \"$@\" &", "sh"));
    command.addAll(List.of(JvmCommand.javaProgram(), "-XX:+UseSerialGC", "-XX:-UsePerfData"));
    command.addAll(List.of("-cp", String.join(File.pathSeparator, jars)));
    command.addAll(
        List.of(
            ArchiveBuilder.class.getName(), folder.toString(), archive.getFileName().toString()));
    new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.DISCARD)
        .start()
        .waitFor();
  }

  /** Whoever can write an archive can run code in the JVMs that use it. */
  private boolean isFolderPrivate() {
    try {
      if (!Files.exists(folder)) {
        Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
      }
      PosixFileAttributes attributes =
          Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return attributes.isDirectory()
          && attributes.permissions().equals(OWNER_ONLY)
          && attributes.owner().getName().equals(System.getProperty("user.name"))
          && !folder.toString().contains(File.pathSeparator);
    } catch (IOException | UnsupportedOperationException e) {
      return false;
    }
  }

  private String key() {
    StringBuilder identity = new StringBuilder(System.getProperty("java.home"));
    identity.append('\n').append(System.getProperty("java.vm.version"));
    for (String entry : jars) {
      File jar = new File(entry);
      identity.append('\n').append(entry).append(' ').append(jar.length());
      identity.append(' ').append(jar.lastModified());
    }
    return ArchiveBuilder.NAME_PREFIX + UUID.nameUUIDFromBytes(identity.toString().getBytes(UTF_8));
  }
}
