package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Marks off a run of bytes inside a stream, for a reader that would otherwise read ahead of it. */
final class Frames {
  private static final int LONGEST = 0xffff;

  private Frames() {}

  /** Writes pieces that each start with their length. Closing ends the run, but not the stream. */
  static final class Writing extends OutputStream {
    private final OutputStream sink;

    Writing(OutputStream sink) {
      this.sink = sink;
    }

    @Override
    public void write(int value) throws IOException {
      writeLength(1);
      sink.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      int done = 0;
      while (done < length) {
        int count = Math.min(length - done, LONGEST);
        writeLength(count);
        sink.write(bytes, offset + done, count);
        done += count;
      }
    }

    @Override
    public void close() throws IOException {
      writeLength(0);
    }

    private void writeLength(int length) throws IOException {
      sink.write(length);
      sink.write(length >>> 8);
    }
  }

  /** Ends where the run ends. */
  static final class Reading extends InputStream {
    private final InputStream source;
    private int leftInPiece;
    private boolean ended;

    Reading(InputStream source) {
      this.source = source;
    }

    @Override
    public int read() throws IOException {
      if (!hasMore()) {
        return -1;
      }
      leftInPiece--;
      return present(source.read());
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (length == 0) {
        return 0;
      }
      if (!hasMore()) {
        return -1;
      }
      int count = present(source.read(target, offset, Math.min(length, leftInPiece)));
      leftInPiece -= count;
      return count;
    }

    private boolean hasMore() throws IOException {
      if (leftInPiece == 0 && !ended) {
        leftInPiece = present(source.read()) | present(source.read()) << 8;
        ended = leftInPiece == 0;
      }
      return !ended;
    }

    private static int present(int result) throws IOException {
      if (result < 0) {
        throw ByteSource.truncated();
      }
      return result;
    }
  }
}
