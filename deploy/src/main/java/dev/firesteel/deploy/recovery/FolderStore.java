package dev.firesteel.deploy.recovery;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A file for each record, in a folder that one Master holds by a lock until it ends.
 *
 * <p>A record is written under another name, forced to disk and then renamed, so a crash at any
 * byte leaves the old record or the new one.
 */
final class FolderStore implements RecoveryStore, Election {
  private static final String RECORD = ".record";
  private static final String UNFINISHED = "unfinished";

  private final Path folder;
  private final RecordFormat format;
  private final FileChannel lock;
  private final Map<String, byte[]> recovered = new TreeMap<>();
  private final long term;

  private FolderStore(Path folder, RecordFormat format, FileChannel lock) throws IOException {
    this.folder = folder;
    this.format = format;
    this.lock = lock;
    Path termFile = folder.resolve("term");
    long previous =
        Files.exists(termFile) ? format.decodeTerm(read(termFile), termFile.toString()) : 0;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + RECORD)) {
      for (Path file : files) {
        Map.Entry<String, byte[]> record = format.decode(read(file), file.toString());
        recovered.put(record.getKey(), record.getValue());
      }
    }
    this.term = RecordFormat.termAfter(previous);
    replace(termFile, format.encodeTerm(term));
  }

  static FolderStore open(Path folder, RecordFormat format) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder, permissions("rwx------"));
      force(folder.resolve(".."));
    }
    FileChannel lock =
        FileChannel.open(folder.resolve("lock"), Set.of(CREATE, WRITE), permissions("rw-------"));
    try {
      if (!tryLock(lock)) {
        throw new UnusableStoreException(
            "Another Master is using the recovery folder "
                + folder
                + ". Stop it, or use ZOOKEEPER recovery to have a standby.");
      }
      return new FolderStore(folder, format, lock);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  @Override
  public long term() {
    return term;
  }

  @Override
  public Map<String, byte[]> recovered() {
    return Collections.unmodifiableMap(recovered);
  }

  @Override
  public synchronized void put(String key, byte[] value) throws IOException {
    replace(fileOf(key), format.encode(key, value));
  }

  @Override
  public synchronized void remove(String key) throws IOException {
    requireLock();
    if (Files.deleteIfExists(fileOf(key))) {
      force(folder);
    }
  }

  @Override
  public synchronized void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot unlock " + folder + ": " + e, e);
    }
  }

  private Path fileOf(String key) {
    return folder.resolve(RecordFormat.nameOf(key) + RECORD);
  }

  private void replace(Path file, byte[] content) throws IOException {
    requireLock();
    Path unfinished = folder.resolve(UNFINISHED);
    Files.deleteIfExists(unfinished);
    try (FileChannel channel =
        FileChannel.open(unfinished, Set.of(CREATE_NEW, WRITE), permissions("rw-------"))) {
      ByteBuffer bytes = ByteBuffer.wrap(content);
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
      channel.force(true);
    }
    Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
    force(folder);
  }

  private void requireLock() throws DeposedException {
    if (!lock.isOpen()) {
      throw new DeposedException(term);
    }
  }

  private static boolean tryLock(FileChannel file) throws IOException {
    try {
      return file.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    }
  }

  private static byte[] read(Path file) throws IOException {
    if (Files.size(file) > RecordFormat.MAX_BYTES) {
      throw RecordFormat.damaged(file.toString());
    }
    return Files.readAllBytes(file);
  }

  /** A new name is durable only once its folder has been forced too. */
  private static void force(Path folder) throws IOException {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    }
  }

  private static FileAttribute<?> permissions(String text) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(text));
  }
}
