package dev.firesteel.core.data.memory;

import static dev.firesteel.core.data.memory.StoredBytes.PAGE;

import dev.firesteel.core.data.compression.Payload;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@link StoredBytes}: in heap pages while the budget allows, and on disk from the first
 * refusal on. Closing it before it is finished discards what was written.
 */
public final class SpillingOutput extends OutputStream {
  private static final int SMALLEST_PAGE = 256;
  private static final int OVERHEAD_BYTES = 256;

  private final Reservation reservation;
  private final SparePages spare;
  private final long mostInMemory;
  private final ScratchSpace scratch;
  private final Payload payload;
  private final byte[] single = new byte[1];
  private byte[][] pages = new byte[1][];
  private long capacity;
  private long size;
  private @Nullable SpillFile file;
  private @Nullable OutputStream toFile;
  private boolean ended;

  /** Takes over the reservation. */
  public SpillingOutput(
      Reservation reservation, long mostInMemory, ScratchSpace scratch, Payload payload) {
    this.payload = payload;
    this.reservation = reservation;
    this.spare = reservation.sparePages();
    this.mostInMemory = mostInMemory;
    this.scratch = scratch;
  }

  public long size() {
    return size;
  }

  public boolean isOnDisk() {
    return file != null;
  }

  @Override
  public void write(int value) throws IOException {
    single[0] = (byte) value;
    write(single, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (ended) {
      throw new IOException("This output has been closed.");
    }
    if (toFile == null && size + length > capacity && !tryGrowTo(size + length)) {
      spill();
    }
    if (toFile != null) {
      toFile.write(bytes, offset, length);
      size += length;
      return;
    }
    for (int done = 0; done < length; ) {
      int filled = (int) (size & (PAGE - 1));
      int count = Math.min(length - done, PAGE - filled);
      System.arraycopy(bytes, offset + done, pages[(int) (size / PAGE)], filled, count);
      done += count;
      size += count;
    }
  }

  private boolean tryGrowTo(long needed) {
    long wanted =
        needed >= PAGE / 4
            ? (needed + PAGE - 1) / PAGE * PAGE
            : Math.max(SMALLEST_PAGE, 4 * needed);
    if (needed > mostInMemory || !reservation.tryGrowTo(wanted + OVERHEAD_BYTES)) {
      return false;
    }
    if (capacity < PAGE) {
      int length = (int) Math.min(wanted, PAGE);
      byte[] first = length == PAGE ? spare.take() : new byte[length];
      if (capacity > 0) {
        System.arraycopy(pages[0], 0, first, 0, (int) size);
      }
      pages[0] = first;
      capacity = length;
    }
    for (; capacity < wanted; capacity += PAGE) {
      int page = (int) (capacity / PAGE);
      if (page == pages.length) {
        pages = Arrays.copyOf(pages, 2 * page);
      }
      pages[page] = spare.take();
    }
    return true;
  }

  /** Lets the task's other consumers send these bytes to disk when they are short of memory. */
  public void yieldUnderPressure() {
    reservation.onPressure(
        () -> {
          try {
            spill();
          } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
          }
        });
  }

  private void spill() throws IOException {
    if (file != null) {
      return;
    }
    file = SpillFile.create(scratch, payload);
    toFile = file.append();
    try {
      StoredBytes.writePages(pages, size, toFile);
    } catch (IOException e) {
      // The caller may be another consumer that swallows this, and the file now has a gap.
      close();
      throw e;
    }
    spare.giveBack(pages);
    pages = new byte[0][];
    reservation.close();
  }

  /** The bytes, which move to disk when they are evicted. */
  public StoredBytes finish() throws IOException {
    return finish(null);
  }

  /** The bytes, whose eviction, if an action is given, is left to that: it should release them. */
  public StoredBytes finish(@Nullable Runnable evict) throws IOException {
    if (ended) {
      throw new IOException("This output has been closed.");
    }
    if (toFile != null) {
      toFile.close();
      ended = true;
      return new StoredBytes(size, null, file, spare, scratch, payload);
    }
    if (size < capacity) {
      int last = (int) (size / PAGE);
      pages[last] = Arrays.copyOf(pages[last], (int) (size & (PAGE - 1)));
      reservation.shrinkTo(size + OVERHEAD_BYTES);
    }
    StoredBytes bytes = new StoredBytes(size, pages, null, spare, scratch, payload);
    pages = new byte[0][];
    ended = true;
    bytes.holdIn(reservation.handOver(evict != null ? evict : new MoveToDisk(bytes)));
    return bytes;
  }

  @Override
  public void close() {
    if (ended) {
      return;
    }
    ended = true;
    pages = new byte[0][];
    reservation.close();
    if (file != null) {
      file.close();
    }
  }

  private record MoveToDisk(StoredBytes bytes) implements Runnable {
    @Override
    public void run() {
      try {
        bytes.moveToDisk();
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
  }
}
