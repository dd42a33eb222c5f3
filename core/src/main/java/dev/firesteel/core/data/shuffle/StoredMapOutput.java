package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.memory.ByteReader;
import dev.firesteel.core.data.memory.StoredBytes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One map task's finished output. Its index is stored with the data, so that both count against the
 * budget, move to disk together and are checksummed alike:
 *
 * <pre>
 * data       segments of the reducers' blocks, interleaved
 * table      for each segment, by reducer: where it ends in the data, and where in its block
 * directory  for each reducer, and once more: the rank of its first segment in the table
 * </pre>
 *
 * The last "reducer" is {@link #KEY_SAMPLES}. Output without records has no bytes at all.
 */
record StoredMapOutput(StoredBytes bytes, long dataBytes, int segments, int blocks) {
  /** Stands for the block of key samples, where a partition is asked for. */
  static final int KEY_SAMPLES = -1;

  static final int POSITION = 6;
  static final int RANK = 4;

  private static final int ENTRY = 2 * POSITION;

  /** Opens a reducer's block at an offset. */
  BlockReader open(int reducer, long offset) throws IOException {
    if (reducer < KEY_SAMPLES || reducer >= blocks - 1) {
      throw new IOException("the shuffle has no partition " + reducer);
    }
    BlockReader block = new BlockReader(this);
    try {
      block.seek(reducer == KEY_SAMPLES ? blocks - 1 : reducer, offset);
      return block;
    } catch (IOException | RuntimeException e) {
      block.close();
      throw e;
    }
  }

  /** Reads one block to its end, even if the output is evicted or removed meanwhile. */
  static final class BlockReader implements AutoCloseable {
    private final StoredMapOutput output;
    private final ByteReader index;
    private final byte[] entry = new byte[ENTRY];
    private @Nullable ByteReader data;
    private int nextRank;
    private long length;
    private long offset;
    private long segmentEndInBlock;
    private long segmentEndInData;

    private BlockReader(StoredMapOutput output) throws IOException {
      this.output = output;
      this.index = output.bytes.reader();
    }

    private void seek(int reducer, long start) throws IOException {
      int low = 0;
      int high = -1;
      if (output.segments > 0) {
        long directory = output.dataBytes + (long) output.segments * ENTRY;
        index.read(directory + (long) reducer * RANK, entry, 0, 2 * RANK);
        low = (int) IndexNumbers.read(entry, 0, RANK);
        high = (int) IndexNumbers.read(entry, RANK, RANK) - 1;
      }
      if (low <= high) {
        load(high);
        length = segmentEndInBlock;
      }
      if (start < 0 || start > length) {
        throw new IOException("a block of " + length + " bytes has no byte " + start);
      }
      offset = start;
      if (low < high) {
        load(start == 0 ? low : findSegment(low, high));
      }
    }

    private int findSegment(int low, int high) throws IOException {
      while (low < high) {
        int middle = (low + high) >>> 1;
        load(middle);
        if (segmentEndInBlock > offset) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      return low;
    }

    private void load(int rank) throws IOException {
      index.read(output.dataBytes + (long) rank * ENTRY, entry, 0, ENTRY);
      segmentEndInData = IndexNumbers.read(entry, 0, POSITION);
      segmentEndInBlock = IndexNumbers.read(entry, POSITION, POSITION);
      nextRank = rank + 1;
    }

    long remaining() {
      return length - offset;
    }

    /** Reads exactly this many bytes, which must remain. */
    void read(byte[] into, int at, int count) throws IOException {
      for (int done = 0; done < count; ) {
        if (offset == segmentEndInBlock) {
          load(nextRank);
        }
        long left = segmentEndInBlock - offset;
        int piece = (int) Math.min(count - done, left);
        data().read(segmentEndInData - left, into, at + done, piece);
        offset += piece;
        done += piece;
      }
    }

    // On disk, one reader for both would lose its window at every segment.
    private ByteReader data() throws IOException {
      if (data == null) {
        if (output.bytes.isInMemory()) {
          return index;
        }
        data = output.bytes.reader();
      }
      return data;
    }

    @Override
    public void close() {
      if (data != null) {
        data.close();
      }
      index.close();
    }
  }
}
