package dev.firesteel.core.data.io;

import dev.firesteel.core.data.task.PermanentFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file to read, with the size and the version that the driver saw. Splits are cut by that size.
 *
 * @param hadoopCodec what decompresses it, if that takes Hadoop
 */
public record InputFile(
    FileSystem fileSystem,
    String path,
    long size,
    long blockSize,
    long version,
    long listedAtMillis,
    @Nullable FileCodec hadoopCodec)
    implements Serializable {
  private static final int MAX_ARRAY_BYTES = Integer.MAX_VALUE - 8;

  /** A file of which only the size is known. */
  public InputFile(FileSystem fileSystem, String path, long size) {
    this(fileSystem, new FileStatus(path, FileStatus.Kind.FILE, size), 0);
  }

  public InputFile(FileSystem fileSystem, FileStatus listed, long listedAtMillis) {
    this(
        fileSystem,
        listed.path(),
        listed.size(),
        listed.blockSize(),
        listed.version(),
        listedAtMillis,
        null);
  }

  InputFile decodedBy(FileCodec codec) {
    return new InputFile(fileSystem, path, size, blockSize, version, listedAtMillis, codec);
  }

  /**
   * Reads the stored bytes from an offset on, without buffering.
   *
   * @throws NoSuchFileException if the file is gone
   */
  public InputStream open(long offset) throws IOException {
    requirePresent();
    InputStream checked = CrcFileInput.tryOpen(this, offset);
    return checked != null ? checked : openUnchecked(offset);
  }

  InputStream openUnchecked(long offset) throws IOException {
    return new ListedBytes(this, fileSystem.open(path, offset), offset);
  }

  /** Throws unless the file is there, as it was listed. */
  public void requirePresent() throws IOException {
    if (!checkUnchanged()) {
      throw new NoSuchFileException(
          path,
          null,
          "the driver listed this file, but a task cannot find it. It was deleted since, or it is"
              + " not on a file system that every executor sees.");
    }
  }

  /** Reads all the stored bytes. */
  public byte[] readAllBytes() throws IOException {
    if (size > MAX_ARRAY_BYTES) {
      throw new PermanentFailure(
          path + " holds " + size + " bytes, too many for one array. Read it as a stream instead.");
    }
    try (InputStream stored = open(0)) {
      byte[] bytes = new byte[(int) size];
      stored.readNBytes(bytes, 0, bytes.length);
      checkUnchanged();
      return bytes;
    }
  }

  /** Returns whether the file still exists, and throws if it has been written since. */
  public boolean checkUnchanged() throws IOException {
    Optional<FileStatus> now = fileSystem.status(path);
    if (now.isEmpty()) {
      return false;
    }
    if (now.get().size() != size) {
      throw changed(now.get().size());
    }
    if (version != FileStatus.UNKNOWN_VERSION
        && now.get().version() != version
        && !fileSystem.isThisHostsCopy(this)) {
      throw changed("though it kept its size");
    }
    return true;
  }

  FileSystemException changed(long sizeNow) {
    return changed("from " + size + " to " + sizeNow + " bytes");
  }

  private FileSystemException changed(String how) {
    return new FileSystemException(
        path,
        null,
        "the file changed after it was listed, "
            + how
            + ", so tasks would read a mix of both versions. Read a copy that nothing writes"
            + " to, or make the RDD again once the file is complete.");
  }
}
