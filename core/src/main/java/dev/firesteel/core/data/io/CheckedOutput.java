package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The envelope of a checkpoint's files: a magic number, a version, and frames that each have a
 * length and a CRC-32C. An empty frame ends it, so that a file that is cut short is noticed.
 */
final class CheckedOutput extends OutputStream {
  /** "FSCP" in ASCII. */
  static final int MAGIC = 0x46534350;

  static final int VERSION = 1;

  static final int MAX_FRAME_BYTES = 64 * 1024;
  static final int FRAME_HEADER_BYTES = 2 * Integer.BYTES;

  private final OutputStream sink;
  private final ByteBuffer frame = ByteBuffer.allocate(FRAME_HEADER_BYTES + MAX_FRAME_BYTES);

  CheckedOutput(OutputStream sink) throws IOException {
    this.sink = sink;
    sink.write(frame.putInt(MAGIC).putInt(VERSION).array(), 0, frame.position());
    frame.position(FRAME_HEADER_BYTES);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, frame.remaining());
      if (!frame.put(bytes, offset + done, count).hasRemaining()) {
        writeFrame();
      }
    }
  }

  /** Writes the last frames. The sink stays open. */
  void finish() throws IOException {
    if (frame.position() > FRAME_HEADER_BYTES) {
      writeFrame();
    }
    writeFrame();
  }

  /** The length is summed too, or a run of zeros would pass for the empty frame. */
  static int checksum(byte[] bytes, int offset, int length) {
    CRC32C crc = new CRC32C();
    crc.update(ByteBuffer.allocate(Integer.BYTES).putInt(length).array());
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }

  private void writeFrame() throws IOException {
    int length = frame.position() - FRAME_HEADER_BYTES;
    frame.putInt(0, length);
    frame.putInt(Integer.BYTES, checksum(frame.array(), FRAME_HEADER_BYTES, length));
    sink.write(frame.array(), 0, frame.position());
    frame.position(FRAME_HEADER_BYTES);
  }
}
