package dev.firesteel.core.data.memory;

import static dev.firesteel.core.data.memory.SpillFile.BUFFER;
import static dev.firesteel.core.data.memory.SpillFile.FRAME;

import java.io.EOFException;
import java.io.IOException;

/**
 * Reads a spill file through a window of verified frames, which widens while reads are in sequence.
 */
final class SpillReader implements ByteReader {
  private final SpillFile file;
  private byte[] window = {};
  private long windowStart;
  private int windowLength;
  private boolean closed;

  SpillReader(SpillFile file) {
    this.file = file;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      long at = position + done;
      if (at < windowStart || at >= windowStart + windowLength) {
        moveWindow(at, length - done);
      }
      int skipped = (int) (at - windowStart);
      int count = Math.min(length - done, windowLength - skipped);
      System.arraycopy(window, skipped, into, offset + done, count);
      done += count;
    }
  }

  private void moveWindow(long position, int wanted) throws IOException {
    if (closed || position >= file.size()) {
      throw new EOFException("A scratch file was read past its end, or after it was closed.");
    }
    long start = position - position % FRAME;
    long ahead = start == windowStart + windowLength ? 2L * windowLength : 0;
    long span = Math.max(ahead, position - start + wanted);
    int length = (int) Math.min(BUFFER, (span + FRAME - 1) / FRAME * FRAME);
    if (window.length < length) {
      window = new byte[length];
    }
    // If the read fails, the window must not offer what it left there.
    windowLength = 0;
    windowStart = start;
    windowLength = file.readFrames(start, window, length);
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      file.streamClosed();
    }
  }
}
