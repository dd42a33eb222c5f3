package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.OutputStream;

/** The file of one attempt. Unless it is kept, discarding it frees its space for the retry. */
public final class StagedFile extends OutputStream {
  /** A channel stages each write in a direct buffer of the write's size. */
  private static final int MAX_WRITE_BYTES = 1 << 20;

  private final FileSystem fileSystem;
  private final String path;
  private final OutputStream sink;
  private long size;
  private boolean kept;

  StagedFile(FileSystem fileSystem, String path, OutputStream sink) {
    this.fileSystem = fileSystem;
    this.path = path;
    this.sink = sink;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      for (int done = 0, count; done < length; done += count) {
        count = Math.min(length - done, MAX_WRITE_BYTES);
        sink.write(bytes, offset + done, count);
      }
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
    size += length;
  }

  @Override
  public void close() throws IOException {
    try {
      sink.close();
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  /** Closes the complete file, and describes it for the driver to commit. */
  public FileStatus keep() throws IOException {
    close();
    kept = true;
    return new FileStatus(path, FileStatus.Kind.FILE, size);
  }

  public void discardUnlessKept() throws IOException {
    if (!kept) {
      try {
        sink.close();
      } finally {
        fileSystem.delete(path);
      }
    }
  }

  static IOException cannotWrite(String path, IOException cause) {
    return new IOException(
        "Cannot write "
            + path
            + ": "
            + (cause.getMessage() == null ? cause : cause.getMessage())
            + ". If that disk is full, free some space or save to another one.",
        cause);
  }
}
