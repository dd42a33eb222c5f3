package dev.firesteel.core.data.artifacts;

import dev.firesteel.common.Folders;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.artifacts.Artifact.Kind;
import dev.firesteel.core.data.storage.BlockManager;
import dev.firesteel.core.data.storage.BlockServerId;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An executor's copies of what the driver ships. */
public final class ArtifactCache implements AutoCloseable {
  static final Setting<Boolean> USER_CLASS_PATH_FIRST =
      Setting.bool("spark.executor.userClassPathFirst", false)
          .alsoNamed("spark.files.userClassPathFirst")
          .describedAs("Whether an application's jars shadow the engine's libraries on executors.");

  private final Path folder;
  private final BlockManager blocks;
  private final boolean userClassesFirst;
  private final UserClassLoader classLoader;
  private final Set<String> present = ConcurrentHashMap.newKeySet();
  private @Nullable Path downloads;

  /** The folder is made when the first artifact comes, and is the caller's to delete. */
  public ArtifactCache(Settings settings, Path folder, BlockManager blocks) {
    this.folder = folder.toAbsolutePath();
    this.blocks = blocks;
    this.userClassesFirst = settings.get(USER_CLASS_PATH_FIRST);
    this.classLoader =
        new UserClassLoader(ArtifactRegistry.creatorsClassLoader(), userClassesFirst);
  }

  /**
   * Returns once all of these are here, fetching the ones that are not. After a failure nothing
   * half written is visible, and it can be called again.
   */
  public void fetch(BlockServerId driver, List<Artifact> artifacts) {
    for (Artifact artifact : artifacts) {
      if (!present.contains(artifact.blobName())) {
        fetchOnce(driver, artifact);
      }
    }
  }

  public Path filesRoot() {
    return folder;
  }

  /** The creator's context class loader and the fetched jars. Always the same object. */
  public ClassLoader classLoader() {
    return classLoader;
  }

  @Override
  public void close() {
    classLoader.close();
  }

  private synchronized void fetchOnce(BlockServerId driver, Artifact artifact) {
    if (present.contains(artifact.blobName())) {
      return;
    }
    try {
      if (artifact.kind() != Kind.JAR) {
        place(driver, artifact);
      } else if (!isOnClassPath(artifact)) {
        classLoader.add(download(driver, artifact, "jars"));
      } else if (userClassesFirst) {
        classLoader.add(Path.of(artifact.source()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot fetch " + artifact.source() + " from the driver: " + e.getMessage(), e);
    }
    present.add(artifact.blobName());
  }

  /** YARN delivers {@code --files} as links, before the JVM starts. A name may mean another. */
  private void place(BlockServerId driver, Artifact artifact) throws IOException {
    Path target = folder.resolve(artifact.name());
    boolean isLink = Files.isSymbolicLink(target);
    if (isLink
        && artifact.kind() == Kind.FILE
        && Files.isRegularFile(target)
        && Files.size(target) == artifact.size()
        && FileTrees.checksum(target) == artifact.checksum()) {
      return;
    }
    Path fetched = download(driver, artifact, "files");
    if (isLink) {
      Files.delete(target);
    }
    Files.move(fetched, target);
  }

  private Path download(BlockServerId driver, Artifact artifact, String shelf) throws IOException {
    if (downloads == null) {
      downloads = Folders.createPrivate(folder, ".downloads-");
    }
    Path target = Files.createDirectories(downloads.resolve(shelf)).resolve(artifact.name());
    Folders.deleteRecursively(target);
    try (InputStream in = blocks.openBlob(driver, artifact.blobName())) {
      if (artifact.kind() == Kind.FOLDER) {
        FileTrees.unpack(in, target);
        return target;
      }
      FileTrees.write(in, target);
    }
    if (Files.size(target) != artifact.size()) {
      throw new IOException("it has changed since it was added. Leave it alone while jobs run.");
    }
    return target;
  }

  /** Whether this JVM was started with the very file that the driver has. */
  private static boolean isOnClassPath(Artifact jar) {
    File file = new File(jar.source());
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (Path.of(entry).toAbsolutePath().normalize().equals(file.toPath())) {
        return file.length() == jar.size() && file.lastModified() == jar.modifiedMillis();
      }
    }
    return false;
  }
}
