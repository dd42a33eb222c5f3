package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.io.FileSystem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The output of several map tasks of one shuffle, on any file system. It is sorted by partition, so
 * that a reducer reads one range of it:
 *
 * <pre>
 * sections   for each partition that has blocks, key samples first: those blocks in map order, as
 *            {@link FallbackFrames} whose tag is the task's rank in the directory
 * directory  frames that hold the shuffle, the tasks, and each section's partition and end
 * trailer    where the directory starts, {@link #VERSION} and {@link #MAGIC}
 * </pre>
 */
final class FallbackFile implements OutputStorage {
  /** "FSMO" */
  static final int MAGIC = 0x46534d4f;

  static final int VERSION = 1;

  private static final int TRAILER = Long.BYTES + 2 * Integer.BYTES;

  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Directory(
      int shuffleId, Map<Long, Integer> rankOfTask, int[] partitions, long[] ends) {}

  private final FileSystem fileSystem;
  private final String path;
  private volatile @Nullable Directory directory;

  FallbackFile(FileSystem fileSystem, String path) {
    this.fileSystem = fileSystem;
    this.path = path;
  }

  boolean isOf(int shuffleId) {
    Directory known = directory;
    return known != null && known.shuffleId == shuffleId;
  }

  @Override
  public BlockSource open(BlockRange blocks, Runnable throwIfKilled) {
    return new Blocks(blocks);
  }

  private synchronized Directory directory() throws IOException {
    Directory known = directory;
    if (known == null) {
      known = decode(readDirectory());
      directory = known;
    }
    return known;
  }

  private ByteBuffer readDirectory() throws IOException {
    long end =
        fileSystem.status(path).orElseThrow(() -> new IOException("it is gone")).size() - TRAILER;
    ByteBuffer trailer;
    try (InputStream file = fileSystem.open(path, Math.max(0, end))) {
      trailer = ByteBuffer.wrap(file.readNBytes(TRAILER));
    }
    if (trailer.remaining() < TRAILER || trailer.getInt(TRAILER - Integer.BYTES) != MAGIC) {
      throw FallbackFrames.corrupt();
    }
    long start = trailer.getLong();
    int version = trailer.getInt();
    if (version != VERSION) {
      throw new IOException(
          "its format has version "
              + version
              + ", not "
              + VERSION
              + "; run the same version of Firesteel everywhere");
    }
    if (start < 0 || start >= end) {
      throw FallbackFrames.corrupt();
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    FallbackFrames frames = new FallbackFrames(fileSystem, path, start, end, end - start);
    while (frames.tag() != FallbackFrames.END) {
      byte[] body = new byte[frames.body().remaining()];
      frames.body().get(body);
      bytes.writeBytes(body);
    }
    return ByteBuffer.wrap(bytes.toByteArray());
  }

  private static Directory decode(ByteBuffer bytes) {
    int shuffleId = bytes.getInt();
    Map<Long, Integer> rankOfTask = new HashMap<>();
    for (int rank = 0, tasks = bytes.getInt(); rank < tasks; rank++) {
      rankOfTask.put(bytes.getLong(), rank);
    }
    int[] partitions = new int[bytes.remaining() / (Integer.BYTES + Long.BYTES)];
    long[] ends = new long[partitions.length];
    for (int section = 0; section < partitions.length; section++) {
      partitions[section] = bytes.getInt();
      ends[section] = bytes.getLong();
    }
    return new Directory(shuffleId, rankOfTask, partitions, ends);
  }

  private final class Blocks implements BlockSource {
    private final BlockRange range;
    private @Nullable FallbackFrames section;
    private int next;
    private long toSkip;

    Blocks(BlockRange range) {
      this.range = range;
      this.toSkip = range.offset();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      try {
        return readOn(directory(), into, offset, length);
      } catch (InterruptedIOException e) {
        // A store's timeouts are of this type too, and they are the file's fault.
        throw Thread.currentThread().isInterrupted() ? e : new IOException(e.toString(), e);
      }
    }

    private int readOn(Directory known, byte[] into, int offset, int length) throws IOException {
      Integer rank = known.rankOfTask.get(range.tasks()[next]);
      if (rank == null || known.shuffleId != range.shuffleId()) {
        throw new IOException("it does not have the output of task " + range.tasks()[next]);
      }
      FallbackFrames frames = section(known);
      for (int tag = frames.tag(); tag <= rank; tag = frames.tag()) {
        ByteBuffer body = frames.body();
        if (tag < rank) {
          body.position(body.limit());
        } else if (toSkip > 0) {
          int count = (int) Math.min(toSkip, body.remaining());
          body.position(body.position() + count);
          toSkip -= count;
        } else {
          int count = Math.min(length, body.remaining());
          body.get(into, offset, count);
          return count;
        }
      }
      next++;
      return -1;
    }

    private FallbackFrames section(Directory known) {
      if (section == null) {
        int index = Arrays.binarySearch(known.partitions, range.partition());
        long start = index > 0 ? known.ends[index - 1] : 0;
        long end = index >= 0 ? known.ends[index] : 0;
        section = new FallbackFrames(fileSystem, path, start, end, range.windowBytes());
      }
      return section;
    }

    @Override
    public void close() {
      section = null;
    }
  }
}
