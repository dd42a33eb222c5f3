package dev.firesteel.core.data.memory;

import dev.firesteel.core.data.compression.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Finished bytes of any length, in heap pages or in a spill file. They may move to disk at any
 * time, and readers follow. They last until the owner and every reader have let go.
 */
public final class StoredBytes {
  static final int PAGE = SparePages.BYTES;

  /** What a reader adds to the count of references, so that one atomic update counts both. */
  private static final long READER = 1L << 32;

  private final long size;
  private final SparePages spare;
  private final ScratchSpace scratch;
  private final Payload payload;
  private final AtomicLong references = new AtomicLong(1);

  // Exactly one of these is set, except while they change. The file is set first.
  private volatile byte @Nullable [][] pages;
  private volatile @Nullable SpillFile file;
  private volatile @Nullable Holding holding;
  private volatile @Nullable Runnable onMove;

  StoredBytes(
      long size,
      byte @Nullable [][] pages,
      @Nullable SpillFile file,
      SparePages spare,
      ScratchSpace scratch,
      Payload payload) {
    this.payload = payload;
    this.size = size;
    this.pages = pages;
    this.file = file;
    this.spare = spare;
    this.scratch = scratch;
  }

  void holdIn(Holding memory) {
    holding = memory;
  }

  /** The memory that the bytes were given, or null if they went straight to disk. */
  public @Nullable Holding holding() {
    return holding;
  }

  public long size() {
    return size;
  }

  public Payload payload() {
    return payload;
  }

  public boolean isInMemory() {
    return pages != null;
  }

  /** The action runs once they have moved, on the thread that needed the room. */
  public void whenMovedToDisk(Runnable action) {
    onMove = action;
  }

  /** Takes another reference, unless the last one is gone. */
  public boolean retain() {
    return retain(1);
  }

  private boolean retain(long weight) {
    for (long count = references.get(); count > 0; count = references.get()) {
      if (references.compareAndSet(count, count + weight)) {
        return true;
      }
    }
    return false;
  }

  public void release() {
    release(1);
  }

  private void release(long weight) {
    if (references.addAndGet(-weight) > 0) {
      return;
    }
    Holding memory = holding;
    if (memory != null) {
      memory.release();
    }
    SpillFile spilled = file;
    if (spilled != null) {
      spilled.close();
    }
    dropPages();
  }

  /** A reader that comes from now on goes to the file, but an earlier one may be amid a page. */
  private void dropPages() {
    byte[][] dropped = pages;
    pages = null;
    if (dropped != null && references.get() < READER) {
      spare.giveBack(dropped);
    }
  }

  /** A reader, which holds a reference until it is closed. */
  public ByteReader reader() throws IOException {
    if (!retain(READER)) {
      throw new IOException("It has been removed.");
    }

    return new Reader();
  }

  /** A stream of all the bytes, which holds a reference until it ends or is closed. */
  public InputStream open() throws IOException {
    return new RangeStream(reader(), 0, size);
  }

  void moveToDisk() throws IOException {
    byte[][] current = pages;
    if (current == null || !retain()) {
      return;
    }
    try {
      file = writeFile(current);
      dropPages();
    } finally {
      release();
    }
    Runnable action = onMove;
    if (action != null) {
      action.run();
    }
  }

  private SpillFile writeFile(byte[][] current) throws IOException {
    SpillFile spilled = SpillFile.create(scratch, payload);
    try (OutputStream out = spilled.append()) {
      writePages(current, size, out);
    } catch (IOException e) {
      spilled.close();
      throw e;
    }
    return spilled;
  }

  static void writePages(byte[][] pages, long size, OutputStream out) throws IOException {
    for (int page = 0; (long) page * PAGE < size; page++) {
      out.write(pages[page], 0, (int) Math.min(PAGE, size - (long) page * PAGE));
    }
  }

  private final class Reader implements ByteReader {
    private @Nullable ByteReader fromDisk;
    private boolean closed;

    @Override
    public void read(long position, byte[] into, int offset, int length) throws IOException {
      byte[][] current = pages;
      if (current == null || closed) {
        disk().read(position, into, offset, length);
        return;
      }
      for (int done = 0; done < length; ) {
        long at = position + done;
        int skipped = (int) (at & (PAGE - 1));
        int count = Math.min(length - done, PAGE - skipped);
        System.arraycopy(current[(int) (at / PAGE)], skipped, into, offset + done, count);
        done += count;
      }
    }

    private ByteReader disk() throws IOException {
      SpillFile spilled = file;
      if (closed || spilled == null) {
        throw new IOException("Stored bytes were read after their reader was closed.");
      }
      if (fromDisk == null) {
        fromDisk = spilled.reader();
      }
      return fromDisk;
    }

    @Override
    public void close() {
      if (closed) {
        return;
      }
      closed = true;
      if (fromDisk != null) {
        fromDisk.close();
      }
      release(READER);
    }
  }
}
