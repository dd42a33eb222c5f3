package dev.firesteel.core.data.artifacts;

import dev.firesteel.common.Folders;
import dev.firesteel.core.data.artifacts.Artifact.Kind;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.storage.BlockManager;
import dev.firesteel.core.data.storage.BlockTransfer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/**
 * The driver's list of what it ships. A file is copied when it is added, so every task sees it as
 * it was then. A jar is served from where it lies, after a download if that is another file system.
 * Adding the same content again does nothing, and a path that does not exist throws {@link
 * java.io.FileNotFoundException}, undeclared as in Spark.
 */
public final class ArtifactRegistry implements AutoCloseable {
  private final ScratchSpace scratch;
  private final BlockManager blocks;
  private final BlockTransfer transfer;
  private final FileSystems files;
  private final UserClassLoader classLoader;
  private final Map<String, Artifact> byBlobName = new HashMap<>();
  private volatile List<Artifact> artifacts = List.of();
  private @Nullable Path filesRoot;
  private final Set<String> archives = new LinkedHashSet<>();

  /** Executors can fetch only what is added while {@code transfer} listens. */
  public ArtifactRegistry(
      ScratchSpace scratch, BlockManager blocks, BlockTransfer transfer, FileSystems files) {
    this.files = files;
    this.scratch = scratch;
    this.blocks = blocks;
    this.transfer = transfer;
    this.classLoader = new UserClassLoader(creatorsClassLoader(), false);
  }

  public synchronized void addJar(String path) {
    try {
      Path jar = onDriver(path);
      if (Files.isDirectory(jar)) {
        throw new IllegalArgumentException(jar + " is a folder. Pack it into a jar, and add that.");
      }
      Artifact artifact = describe(Kind.JAR, jar);
      Artifact earlier = byBlobName.get(artifact.blobName());
      if (earlier != null) {
        requireSame(earlier, Path.of(earlier.source()), jar);
        return;
      }
      publish(artifact, jar);
      classLoader.add(jar);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** A folder needs {@code recursive}. */
  public synchronized void addFile(String path, boolean recursive) {
    try {
      Path source = onDriver(path);
      boolean isFolder = Files.isDirectory(source);
      if (isFolder && !recursive) {
        throw ExceptionUtils.asRuntimeException(
            new SparkException(
                source + " is a directory. Pass recursive = true to add all of it."));
      }
      Artifact artifact = describe(isFolder ? Kind.FOLDER : Kind.FILE, source);
      Path copy = filesRoot().resolve(artifact.name());
      Artifact earlier = byBlobName.get(artifact.blobName());
      if (earlier != null) {
        requireSame(earlier, copy, source);
        return;
      }
      try {
        FileTrees.copy(source, copy);
        publish(artifact, copy);
      } catch (IOException | RuntimeException e) {
        Folders.deleteRecursively(copy);
        throw e;
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** Adds an archive as a folder, which has the name after a {@code #}, or else the archive's. */
  public synchronized void addArchive(String path) {
    try {
      Path archive = onDriver(StringUtils.substringBeforeLast(path, "#"));
      String given = StringUtils.substringAfterLast(path, "#");
      Path parent = scratch.newFolder("archive");
      Path folder = parent.resolve(given.isEmpty() ? archive.getFileName().toString() : given);
      if (!parent.equals(folder.normalize().getParent())) {
        throw new IllegalArgumentException(
            "The name after the # in " + path + " must be a plain name for a folder.");
      }
      try {
        ArchiveUnpacker.unpack(archive, folder);
        addFile(folder.toString(), true);
      } finally {
        Folders.deleteRecursively(parent);
      }
      archives.add(path);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** The archives, as they were given. */
  public synchronized List<String> archives() {
    return List.copyOf(archives);
  }

  /** Everything so far, in the order of adding. Never waits. */
  public List<Artifact> all() {
    return artifacts;
  }

  /** The jars' URIs. */
  public List<String> jars() {
    return urisOf(true);
  }

  /** The URIs of the files and folders. */
  public List<String> files() {
    return urisOf(false);
  }

  private List<String> urisOf(boolean jars) {
    List<String> uris = new ArrayList<>();
    for (Artifact artifact : artifacts) {
      if ((artifact.kind() == Kind.JAR) == jars) {
        uris.add(Path.of(artifact.source()).toUri().toString());
      }
    }
    return uris;
  }

  /** The folder that holds the driver's copy of each file. */
  public synchronized Path filesRoot() {
    if (filesRoot == null) {
      filesRoot = scratch.newFolder("files");
    }
    return filesRoot;
  }

  /** The creator's context class loader, and then the jars. Always the same object. */
  public ClassLoader classLoader() {
    return classLoader;
  }

  /** The copies go with the scratch space, and the blobs with the block manager. */
  @Override
  public void close() {
    classLoader.close();
  }

  static ClassLoader creatorsClassLoader() {
    return Objects.requireNonNullElse(
        Thread.currentThread().getContextClassLoader(), ArtifactRegistry.class.getClassLoader());
  }

  private Path onDriver(String path) throws IOException {
    return FileSystems.isRemote(path)
        ? files.download(path, scratch.newFolder("download"))
        : ArtifactPaths.resolve(path);
  }

  private void publish(Artifact artifact, Path content) throws IOException {
    boolean hasExecutorsElsewhere = transfer.id().port() != 0;
    if (hasExecutorsElsewhere && artifact.kind() == Kind.FOLDER) {
      Path archive = scratch.newFile("folder");
      FileTrees.pack(content, new BufferedOutputStream(Files.newOutputStream(archive)));
      blocks.putBlob(artifact.blobName(), archive);
    } else if (hasExecutorsElsewhere) {
      blocks.putBlob(artifact.blobName(), content);
    }
    byBlobName.put(artifact.blobName(), artifact);
    List<Artifact> longer = new ArrayList<>(artifacts);
    longer.add(artifact);
    artifacts = List.copyOf(longer);
  }

  private static Artifact describe(Kind kind, Path source) throws IOException {
    long size = kind == Kind.FOLDER ? 0 : Files.size(source);
    long modified = Files.getLastModifiedTime(source).toMillis();
    long checksum = kind == Kind.FILE ? FileTrees.checksum(source) : 0;
    return new Artifact(
        kind, source.getFileName().toString(), source.toString(), size, modified, checksum);
  }

  private static void requireSame(Artifact earlier, Path shipped, Path source) throws IOException {
    // A jar is not copied, so its content cannot show that it was rewritten in place.
    boolean same =
        earlier.kind() == Kind.JAR && shipped.equals(source)
            ? earlier.equals(describe(Kind.JAR, source))
            : FileTrees.haveSameContent(shipped, source);
    if (!same) {
      throw new IllegalArgumentException(
          "Cannot add "
              + source
              + ": the name '"
              + earlier.name()
              + "' is taken by other content,"
              + " added from "
              + earlier.source()
              + ". Give it another name.");
    }
  }
}
