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
 * table      for each segment, by reducer: where it ends in the data and in its block; the reducer
 * directory  for each group of reducers, and once more: the rank of its first segment in the table
 * trailer    the other components of this record, so that any executor can serve a copy
 * </pre>
 *
 * The last "reducer" is {@link #KEY_SAMPLES}. Output without records has no bytes at all.
 *
 * @param groupBits a group has two to this power reducers: one, unless most have no block
 */
record StoredMapOutput(StoredBytes bytes, long dataBytes, int segments, int blocks, int groupBits) {
  /** Stands for the block of key samples, where a partition is asked for. */
  static final int KEY_SAMPLES = -1;

  /** Stands for all the bytes, index included, where a partition is asked for. */
  static final int WHOLE = -2;

  /** Comes after every block's number. */
  static final int NO_BLOCK = Integer.MAX_VALUE;

  static final int POSITION = 6;
  static final int RANK = 4;

  private static final int ENTRY = 2 * POSITION + RANK;
  private static final int TRAILER = POSITION + 3 * RANK;

  /** Takes over a copy of {@link #WHOLE}. */
  static StoredMapOutput of(StoredBytes bytes) throws IOException {
    byte[] trailer = new byte[TRAILER];
    try (ByteReader reader = bytes.reader()) {
      reader.read(bytes.size() - TRAILER, trailer, 0, TRAILER);
    } catch (IOException | RuntimeException e) {
      bytes.release();
      throw e;
    }
    return new StoredMapOutput(
        bytes,
        IndexNumbers.read(trailer, 0, POSITION),
        (int) IndexNumbers.read(trailer, POSITION, RANK),
        (int) IndexNumbers.read(trailer, POSITION + RANK, RANK),
        (int) IndexNumbers.read(trailer, POSITION + 2 * RANK, RANK));
  }

  /** Opens a reducer's block at an offset. */
  BlockReader open(int reducer, long offset) throws IOException {
    if (reducer < WHOLE || reducer >= blocks - 1) {
      throw new IOException("the shuffle has no partition " + reducer);
    }
    BlockReader block = new BlockReader(this);
    try {
      if (reducer == WHOLE) {
        block.seekInWhole(offset);
      } else {
        block.seek(reducer == KEY_SAMPLES ? blocks - 1 : reducer, offset);
      }
      return block;
    } catch (IOException | RuntimeException e) {
      block.close();
      throw e;
    }
  }

  /** The first reducer from this one on that has a block, or {@link #NO_BLOCK}. */
  int nextBlockFrom(int reducer) throws IOException {
    try (BlockReader table = new BlockReader(this)) {
      int rank = reducer < blocks - 1 ? table.ranksOf(reducer).first : segments;
      int found = rank < segments ? table.reducerAt(rank) : NO_BLOCK;
      return found < blocks - 1 ? found : NO_BLOCK;
    }
  }

  private record Ranks(int first, int end) {}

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

    private Ranks ranksOf(int reducer) throws IOException {
      if (output.segments == 0) {
        return new Ranks(0, 0);
      }
      long directory = output.dataBytes + (long) output.segments * ENTRY;
      index.read(directory + (long) (reducer >>> output.groupBits) * RANK, entry, 0, 2 * RANK);
      int first = (int) IndexNumbers.read(entry, 0, RANK);
      int end = (int) IndexNumbers.read(entry, RANK, RANK);
      return output.groupBits == 0
          ? new Ranks(first, end)
          : new Ranks(firstRankFrom(reducer, first, end), firstRankFrom(reducer + 1, first, end));
    }

    private int firstRankFrom(int reducer, int low, int high) throws IOException {
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (reducerAt(middle) >= reducer) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      return low;
    }

    private int reducerAt(int rank) throws IOException {
      index.read(output.dataBytes + (long) rank * ENTRY + 2 * POSITION, entry, 0, RANK);
      return (int) IndexNumbers.read(entry, 0, RANK);
    }

    private void seekInWhole(long start) throws IOException {
      length = output.bytes.size();
      segmentEndInBlock = length;
      segmentEndInData = length;
      startAt(start);
    }

    private void startAt(long start) throws IOException {
      if (start < 0 || start > length) {
        throw new IOException("a block of " + length + " bytes has no byte " + start);
      }
      offset = start;
    }

    private void seek(int reducer, long start) throws IOException {
      Ranks ranks = ranksOf(reducer);
      int low = ranks.first;
      int high = ranks.end - 1;
      if (low <= high) {
        load(high);
        length = segmentEndInBlock;
      }
      startAt(start);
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
