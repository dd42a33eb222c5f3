package dev.firesteel.core.data.memory;

import static dev.firesteel.core.data.memory.SpillFile.FRAME;

import dev.firesteel.core.data.compression.ByteCodec;
import dev.firesteel.core.data.compression.Compressor;
import dev.firesteel.core.data.compression.Payload;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * How a spill file's bytes are stored: in frames of one plain size, each compressed or not, so that
 * any can be read alone. Their ends and checksums stay in memory. A frame that is written in parts
 * stays plain, and one that is shorter in the file than plain is compressed.
 */
final class SpillFrames {
  private static final int MOST_FRAMES_SKIPPED = 64;

  private final ScratchDisk disk;
  private final Payload payload;
  private final CRC32C lastFrame = new CRC32C();
  private int[] checksums = new int[4];
  private long[] ends = new long[4];
  private long plainSize;
  private long storedSize;

  // A process's settings leave one codec for all that it compresses on disk.
  private ByteCodec codecUsed = ByteCodec.NONE;
  private int skipAfterMiss = 1;
  private int framesToSkip;

  /** Bytes as they go into the file, and where each of their frames ends among them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  record Batch(byte[] bytes, int[] ends, int plainLength) {
    int length() {
      return ends[ends.length - 1];
    }
  }

  SpillFrames(ScratchDisk disk, Payload payload) {
    this.disk = disk;
    this.payload = payload;
  }

  long plainSize() {
    return plainSize;
  }

  long storedSize() {
    return storedSize;
  }

  /** Encodes the bytes that come next. They count only once they are {@linkplain #add added}. */
  Batch encode(byte[] plain, int length) {
    ByteCodec codec = disk.codecFor(payload);
    int filled = (int) (plainSize % FRAME);
    int[] batchEnds = new int[(filled + length + FRAME - 1) / FRAME];
    byte[] stored = codec == ByteCodec.NONE ? plain : new byte[length];
    for (int frame = 0, from = 0, to = 0; frame < batchEnds.length; frame++) {
      int count = Math.min(length - from, frame == 0 ? FRAME - filled : FRAME);
      to += codec == ByteCodec.NONE ? count : encodeFrame(codec, plain, from, count, stored, to);
      from += count;
      batchEnds[frame] = to;
    }
    return new Batch(stored, batchEnds, length);
  }

  private int encodeFrame(ByteCodec codec, byte[] plain, int from, int count, byte[] into, int at) {
    if (count == FRAME && framesToSkip-- <= 0) {
      int used = disk.compressor.compress(codec, plain, from, count, into, at);
      if (used != Compressor.DID_NOT_SHRINK) {
        codecUsed = codec;
        framesToSkip = 0;
        skipAfterMiss = 1;
        return used;
      }
      framesToSkip = skipAfterMiss;
      skipAfterMiss = Math.min(MOST_FRAMES_SKIPPED, 2 * skipAfterMiss);
    }
    System.arraycopy(plain, from, into, at, count);
    return count;
  }

  void add(Batch batch) {
    int frame = (int) (plainSize / FRAME);
    int from = 0;
    for (int end : batch.ends) {
      if (frame == ends.length) {
        checksums = Arrays.copyOf(checksums, frame + frame / 2);
        ends = Arrays.copyOf(ends, frame + frame / 2);
      }
      if (from > 0 || plainSize % FRAME == 0) {
        lastFrame.reset();
      }
      lastFrame.update(batch.bytes, from, end - from);
      checksums[frame] = (int) lastFrame.getValue();
      ends[frame++] = storedSize + end;
      from = end;
    }
    plainSize += batch.plainLength;
    storedSize += batch.length();
  }

  /** Where a plain position is in the file. It must be a frame's start, or the end of all. */
  long storedAt(long position) {
    return position == 0 ? 0 : ends[(int) ((position - 1) / FRAME)];
  }

  /**
   * Verifies the frames from a plain position on, and decodes them. If none is compressed, the two
   * arrays may be one.
   */
  void decode(long start, byte[] stored, byte[] into, int length) throws IOException {
    CRC32C checksum = new CRC32C();
    long base = storedAt(start);
    for (int at = 0, from = 0; at < length; at += FRAME) {
      int frame = (int) ((start + at) / FRAME);
      int count = (int) (ends[frame] - base) - from;
      checksum.reset();
      checksum.update(stored, from, count);
      if ((int) checksum.getValue() != checksums[frame]) {
        throw new IOException("near byte " + (base + from));
      }
      if (stored != into) {
        int plainCount = Math.min(FRAME, length - at);
        ByteCodec codec = count < plainCount ? codecUsed : ByteCodec.NONE;
        codec.expand(stored, from, count, into, at, plainCount);
      }
      from += count;
    }
  }
}
