package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.keys.KeySamples;
import dev.firesteel.core.data.memory.SpillingOutput;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.serializer.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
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

  private final RecordSerializer serializer;
  private final SpillingOutput log;
  private final int bufferBytes;
  private final @Nullable Block[] blocks;

  // Segments in the order written. Each ends where the next one starts.
  private int[] reducerOfSegment = new int[16];
  private long[] startOfSegment = new long[16];
  private int segments;

  /**
   * @param allBuffersBytes what the reducers' buffers may take together
   */
  MapOutputWriter(
      RecordSerializer serializer, SpillingOutput log, int reducers, long allBuffersBytes) {
    this.serializer = serializer;
    this.log = log;
    this.blocks = new Block[reducers + 1];
    long share = allBuffersBytes / Math.max(1, reducers);
    this.bufferBytes = (int) Math.max(SMALLEST_BUFFER, Math.min(LARGEST_BUFFER, share));
  }

  void write(int reducer, @Nullable Object key, @Nullable Object value) throws IOException {
    Block block = blocks[reducer];
    if (block == null) {
      block = new Block(reducer);
      blocks[reducer] = block;
    }
    block.writer.writePair(key, value);
  }

  /** The samples have a block of their own, after the reducers', and are no part of the digest. */
  void writeSamples(KeySamples samples) throws IOException {
    RecordWriter writer = new Block(blocks.length - 1).writer;
    writer.write(samples);
    writer.finish();
  }

  /** Ends the blocks, and returns a digest of their records. */
  long endBlocks() throws IOException {
    long digest = 0;
    for (Block block : blocks) {
      if (block != null) {
        block.writer.finish();
        digest = mix(mix(digest, block.reducer + 1), block.writer.digest());
      }
    }
    return digest;
  }

  private static long mix(long digest, long value) {
    long product = (digest ^ value) * MIXER;
    return product ^ product >>> 29;
  }

  /** Appends the index, after {@link #endBlocks}. */
  StoredMapOutput finish() throws IOException {
    long dataBytes = log.size();
    if (segments > 0) {
      writeIndex(dataBytes);
    }
    return new StoredMapOutput(log.finish(), dataBytes, segments, blocks.length);
  }

  private void writeIndex(long dataBytes) throws IOException {
    int[] firstSegment = new int[blocks.length + 1];
    for (int segment = 0; segment < segments; segment++) {
      firstSegment[reducerOfSegment[segment]]++;
    }
    for (int reducer = 0; reducer < blocks.length; reducer++) {
      firstSegment[reducer + 1] += firstSegment[reducer];
    }
    int[] byReducer = new int[segments];
    for (int segment = segments - 1; segment >= 0; segment--) {
      byReducer[--firstSegment[reducerOfSegment[segment]]] = segment;
    }
    IndexNumbers.Writer index = new IndexNumbers.Writer(log);
    for (int reducer = 0; reducer < blocks.length; reducer++) {
      long endInBlock = 0;
      for (int rank = firstSegment[reducer]; rank < firstSegment[reducer + 1]; rank++) {
        int segment = byReducer[rank];
        long end = segment + 1 == segments ? dataBytes : startOfSegment[segment + 1];
        endInBlock += end - startOfSegment[segment];
        index.write(end, StoredMapOutput.POSITION);
        index.write(endInBlock, StoredMapOutput.POSITION);
      }
    }
    for (int first : firstSegment) {
      index.write(first, StoredMapOutput.RANK);
    }
    index.flush();
  }

  private void startSegment(int reducer) {
    if (segments == reducerOfSegment.length) {
      reducerOfSegment = Arrays.copyOf(reducerOfSegment, 2 * segments);
      startOfSegment = Arrays.copyOf(startOfSegment, 2 * segments);
    }
    reducerOfSegment[segments] = reducer;
    startOfSegment[segments++] = log.size();
  }

  private final class Block extends OutputStream {
    final int reducer;
    final RecordWriter writer = serializer.newDigestingWriter(this, bufferBytes);

    Block(int reducer) {
      this.reducer = reducer;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
      if (count > 0 && (segments == 0 || reducerOfSegment[segments - 1] != reducer)) {
        startSegment(reducer);
      }
      log.write(bytes, offset, count);
    }
  }
}
