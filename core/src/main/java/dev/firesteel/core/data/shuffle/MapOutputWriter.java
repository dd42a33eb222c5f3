package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.keys.KeySamples;
import dev.firesteel.core.data.memory.SpillingOutput;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.serializer.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one map task's output. Each reducer's block is serialized into a small buffer, and
 * whenever that fills, it is appended to one shared log as a segment. So the bytes are never moved
 * again, and lie at the same positions in memory and on disk. {@link StoredMapOutput} describes the
 * index that follows them.
 */
final class MapOutputWriter {
  private static final int SMALLEST_BUFFER = 1 << 10;
  private static final int LARGEST_BUFFER = 32 << 10;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  /** Output is sparse if at most one reducer in this many has a block. */
  private static final int SPARSE = 8;

  private static final int PAGE_BITS = 8;
  private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

  private final RecordSerializer serializer;
  private final SpillingOutput log;
  private final int reducers;
  private final int bufferBytes;

  /** By reducer, in pages, so that a task with few records pays little for many reducers. */
  private final Block[][] pages;

  /** By reducer, once they have ended. */
  private final List<Block> blocks = new ArrayList<>();

  // Segments in the order written. Each ends where the next one starts.
  private int[] nextInBlock = new int[16];
  private long[] startOfSegment = new long[16];
  private int segments;

  /**
   * @param allBuffersBytes what the reducers' buffers may take together
   */
  MapOutputWriter(
      RecordSerializer serializer, SpillingOutput log, int reducers, long allBuffersBytes) {
    this.serializer = serializer;
    this.log = log;
    this.reducers = reducers;
    this.pages = new Block[(reducers >>> PAGE_BITS) + 1][];
    long share = allBuffersBytes / Math.max(1, reducers);
    this.bufferBytes = (int) Math.max(SMALLEST_BUFFER, Math.min(LARGEST_BUFFER, share));
  }

  void write(int reducer, @Nullable Object key, @Nullable Object value) throws IOException {
    Block[] page = pages[reducer >>> PAGE_BITS];
    Block block = page == null ? null : page[reducer & PAGE_MASK];
    if (block == null) {
      block = begin(reducer);
    }
    block.writer.writePair(key, value);
  }

  private Block begin(int reducer) {
    if (pages[reducer >>> PAGE_BITS] == null) {
      pages[reducer >>> PAGE_BITS] = new Block[PAGE_MASK + 1];
    }
    Block block = new Block(reducer);
    pages[reducer >>> PAGE_BITS][reducer & PAGE_MASK] = block;
    return block;
  }

  /** The samples have a block of their own, after the reducers', and are no part of the digest. */
  void writeSamples(KeySamples samples) throws IOException {
    Block block = new Block(reducers);
    blocks.add(block);
    block.writer.write(samples);
    block.writer.finish();
  }

  /** Ends the blocks, and returns a digest of their records. */
  long endBlocks() throws IOException {
    long digest = 0;
    for (Block[] page : pages) {
      for (int i = 0; page != null && i < page.length; i++) {
        if (page[i] != null) {
          blocks.add(page[i]);
        }
      }
    }
    for (Block block : blocks) {
      block.writer.finish();
      digest = mix(mix(digest, block.reducer + 1), block.writer.digest());
    }
    return digest;
  }

  /** What {@link MapOutput#partitions} says. After {@link #endBlocks}, and before the samples. */
  byte[] partitionsIfFew() {
    int[] partitions = new int[blocks.size() <= reducers / SPARSE ? blocks.size() : 0];
    for (int i = 0; i < partitions.length; i++) {
      partitions[i] = blocks.get(i).reducer;
    }
    return AscendingNumbers.pack(partitions);
  }

  private static long mix(long digest, long value) {
    long product = (digest ^ value) * MIXER;
    return product ^ product >>> 29;
  }

  /** Appends the index, after {@link #endBlocks}. */
  StoredMapOutput finish() throws IOException {
    long dataBytes = log.size();
    int groupBits = 0;
    if (segments > 0) {
      while ((reducers >>> groupBits) / SPARSE > blocks.size()) {
        groupBits++;
      }
      IndexNumbers.Writer index = new IndexNumbers.Writer(log);
      writeTable(index, dataBytes);
      writeDirectory(index, groupBits);
      index.write(dataBytes, StoredMapOutput.POSITION);
      index.write(segments, StoredMapOutput.RANK);
      index.write(reducers + 1, StoredMapOutput.RANK);
      index.write(groupBits, StoredMapOutput.RANK);
      index.flush();
    }
    return new StoredMapOutput(log.finish(), dataBytes, segments, reducers + 1, groupBits);
  }

  private void writeTable(IndexNumbers.Writer index, long dataBytes) throws IOException {
    for (Block block : blocks) {
      long endInBlock = 0;
      int segment = block.firstSegment;
      for (int left = block.segmentCount; left > 0; left--) {
        long end = segment + 1 == segments ? dataBytes : startOfSegment[segment + 1];
        endInBlock += end - startOfSegment[segment];
        index.write(end, StoredMapOutput.POSITION);
        index.write(endInBlock, StoredMapOutput.POSITION);
        index.write(block.reducer, StoredMapOutput.RANK);
        segment = nextInBlock[segment];
      }
    }
  }

  private void writeDirectory(IndexNumbers.Writer index, int groupBits) throws IOException {
    int rank = 0;
    int next = 0;
    for (int group = 0; group <= (reducers >>> groupBits) + 1; group++) {
      while (next < blocks.size() && blocks.get(next).reducer >>> groupBits < group) {
        rank += blocks.get(next++).segmentCount;
      }
      index.write(rank, StoredMapOutput.RANK);
    }
  }

  private void startSegment(Block block) {
    if (segments == nextInBlock.length) {
      nextInBlock = Arrays.copyOf(nextInBlock, 2 * segments);
      startOfSegment = Arrays.copyOf(startOfSegment, 2 * segments);
    }
    if (block.segmentCount++ == 0) {
      block.firstSegment = segments;
    } else {
      nextInBlock[block.lastSegment] = segments;
    }
    block.lastSegment = segments;
    startOfSegment[segments++] = log.size();
  }

  private final class Block extends OutputStream {
    final int reducer;
    final RecordWriter writer = serializer.newDigestingWriter(this, bufferBytes);

    int firstSegment;
    int lastSegment;
    int segmentCount;

    Block(int reducer) {
      this.reducer = reducer;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
      if (count > 0 && (segmentCount == 0 || lastSegment != segments - 1)) {
        startSegment(this);
      }
      log.write(bytes, offset, count);
    }
  }
}
