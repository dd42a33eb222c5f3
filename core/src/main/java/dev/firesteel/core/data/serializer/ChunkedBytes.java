package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Immutable bytes with no 2 GB limit, in chunks small enough for any collector to move. */
public final class ChunkedBytes {
  private static final int SMALLEST_CHUNK = 128;
  private static final int LARGEST_CHUNK = 256 * 1024;

  private final List<ByteBuffer> chunks;
  private final long size;

  private ChunkedBytes(List<ByteBuffer> chunks, long size) {
    this.chunks = chunks;
    this.size = size;
  }

  /** Wraps the array, which the caller must not change afterwards. */
  public static ChunkedBytes of(byte[] bytes) {
    List<ByteBuffer> chunks = new ArrayList<>(1);
    int offset = 0;
    while (offset < bytes.length) {
      int length = Math.min(LARGEST_CHUNK, bytes.length - offset);
      chunks.add(ByteBuffer.wrap(bytes, offset, length).slice());
      offset += length;
    }
    return new ChunkedBytes(chunks, bytes.length);
  }

  public long size() {
    return size;
  }

  public InputStream open() {
    return new Reading();
  }

  public void writeTo(OutputStream sink) throws IOException {
    for (ByteBuffer chunk : chunks) {
      sink.write(chunk.array(), chunk.arrayOffset(), chunk.limit());
    }
  }

  /** Copies the bytes, which must number less than 2 GiB. */
  public byte[] toArray() {
    ByteBuffer all = ByteBuffer.allocate(Math.toIntExact(size));
    for (ByteBuffer chunk : chunks) {
      all.put(chunk.array(), chunk.arrayOffset(), chunk.limit());
    }
    return all.array();
  }

  /** Collects bytes without ever moving those that it already holds. */
  public static final class Output extends OutputStream {
    private final List<ByteBuffer> full = new ArrayList<>();
    private byte[] current = new byte[0];
    private int used;
    private long size;

    @Override
    public void write(int value) {
      makeRoom(1);
      current[used++] = (byte) value;
      size++;
    }

    @Override
    public void write(byte[] bytes) {
      write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      Objects.checkFromIndexSize(offset, length, bytes.length);
      int done = 0;
      while (done < length) {
        makeRoom(length - done);
        int count = Math.min(length - done, current.length - used);
        System.arraycopy(bytes, offset + done, current, used, count);
        used += count;
        size += count;
        done += count;
      }
    }

    /** The bytes written so far. */
    public ChunkedBytes toBytes() {
      List<ByteBuffer> chunks = new ArrayList<>(full);
      if (used > 0) {
        chunks.add(ByteBuffer.wrap(current, 0, used));
      }
      return new ChunkedBytes(chunks, size);
    }

    private void makeRoom(int wanted) {
      if (used < current.length) {
        return;
      }
      if (used > 0) {
        full.add(ByteBuffer.wrap(current));
      }
      long length = Math.max(SMALLEST_CHUNK, Math.max(wanted, size));
      current = new byte[(int) Math.min(LARGEST_CHUNK, length)];
      used = 0;
    }
  }

  private final class Reading extends InputStream {
    private int chunkIndex;
    private int position;
    private long remaining = size;

    @Override
    public int read() {
      if (remaining == 0) {
        return -1;
      }
      int value = chunks.get(chunkIndex).get(position) & 0xff;
      advance(1);
      return value;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      Objects.checkFromIndexSize(offset, length, target.length);
      if (remaining == 0) {
        return length == 0 ? 0 : -1;
      }
      ByteBuffer chunk = chunks.get(chunkIndex);
      int count = Math.min(length, chunk.limit() - position);
      System.arraycopy(chunk.array(), chunk.arrayOffset() + position, target, offset, count);
      advance(count);
      return count;
    }

    @Override
    public int available() {
      return (int) Math.min(remaining, Integer.MAX_VALUE);
    }

    private void advance(int count) {
      remaining -= count;
      position += count;
      if (position == chunks.get(chunkIndex).limit()) {
        chunkIndex++;
        position = 0;
      }
    }
  }
}
