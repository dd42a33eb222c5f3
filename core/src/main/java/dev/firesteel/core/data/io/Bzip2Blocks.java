package dev.firesteel.core.data.io;

import dev.firesteel.common.BulkInputStream;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The content of a bzip2 file from a split's first block on. A split owns the blocks that start in
 * it. Blocks are found by their mark, which may start at any bit, and each is decoded as an archive
 * of its own, which checks its CRC.
 */
final class Bzip2Blocks extends BulkInputStream {
  private static final long BLOCK_MARK = 0x314159265359L;
  private static final long END_MARK = 0x177245385090L;
  private static final long NO_MARK = -1;
  private static final int MARK_BITS = 48;
  private static final int HEADER = 'B' << 24 | 'Z' << 16 | 'h' << 8 | '9';

  /** A block has at most 900,000 symbols, of at most 20 bits. */
  private static final int MAX_BLOCK_BITS = 24_000_000;

  private final FileSplit split;
  private final InputStream stored;
  private int storedByte;

  /** The position in the file of the next bit to read. */
  private long bit;

  /** The mark that ends at {@link #bit}, or 0 before the first scan. */
  private long mark;

  private byte[] archive = new byte[4096];
  private int archiveBits;
  private InputStream block = InputStream.nullInputStream();
  private long contentBytes;
  private long ownedBytes = Long.MAX_VALUE;

  Bzip2Blocks(FileSplit split) throws IOException {
    this.split = split;
    bit = split.start() * Byte.SIZE;
    stored = new BufferedInputStream(split.file().open(split.start()));
  }

  /** The size of the split's own content. Until reading has passed that, the largest long. */
  long ownedBytes() {
    return ownedBytes;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count;
    while ((count = block.read(into, offset, length)) < 0) {
      if (!openNextBlock()) {
        return -1;
      }
    }
    contentBytes += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }

  private boolean openNextBlock() throws IOException {
    if (mark == 0) {
      scan();
      require(split.start() > 0 || followsHeaderAt(0), "it does not start as one");
    }
    while (mark == END_MARK) {
      // After a CRC and padding comes the end of the file, or another archive.
      long end = (bit + Integer.SIZE + 7) / Byte.SIZE * Byte.SIZE;
      scan();
      require(mark == NO_MARK ? bit == end : followsHeaderAt(end), "it has a damaged end");
    }
    if (mark == NO_MARK) {
      return false;
    }
    if (bit - MARK_BITS >= split.end() * Byte.SIZE) {
      ownedBytes = Math.min(ownedBytes, contentBytes);
    }
    scan();
    require(mark != NO_MARK, "it is cut short");
    archiveBits -= MARK_BITS;
    append(END_MARK, MARK_BITS);
    // The CRC of an archive of one block is that block's, which follows its mark.
    append(ByteBuffer.wrap(archive).getInt((Integer.SIZE + MARK_BITS) / Byte.SIZE), Integer.SIZE);
    InputStream bytes = new ByteArrayInputStream(archive, 0, (archiveBits + 7) / Byte.SIZE);
    block = Archives.reader(Compression.BZIP2, split.file().path(), bytes);
    return true;
  }

  private boolean followsHeaderAt(long headerBit) {
    return mark != NO_MARK && bit == headerBit + Integer.SIZE + MARK_BITS;
  }

  /** Reads through the next mark, and keeps the bits as the block of a new archive. */
  private void scan() throws IOException {
    archiveBits = 0;
    append(HEADER, Integer.SIZE);
    append(BLOCK_MARK, MARK_BITS);
    long window = 0;
    for (int seen = 0; seen < MARK_BITS || (window != BLOCK_MARK && window != END_MARK); seen++) {
      require(seen < MAX_BLOCK_BITS, "a block has no end");
      if (bit % Byte.SIZE == 0 && (storedByte = stored.read()) < 0) {
        mark = NO_MARK;
        return;
      }
      int next = storedByte >> (7 - bit++ % Byte.SIZE) & 1;
      append(next, 1);
      window = (window << 1 | next) & ((1L << MARK_BITS) - 1);
    }
    mark = window;
  }

  private void append(long value, int bits) {
    for (int i = bits - 1; i >= 0; i--, archiveBits++) {
      int index = archiveBits >> 3;
      if (index == archive.length) {
        archive = Arrays.copyOf(archive, 2 * index);
      }
      int place = 7 - (archiveBits & 7);
      archive[index] = (byte) (archive[index] & ~(1 << place) | (int) (value >> i & 1) << place);
    }
  }

  private void require(boolean sound, String otherwise) throws CorruptFileException {
    if (!sound) {
      throw new CorruptFileException(
          split.file().path(), "it is not a sound .bz2 archive (" + otherwise + ")");
    }
  }
}
