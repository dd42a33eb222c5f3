package dev.firesteel.common;

import java.io.IOException;
import java.io.InputStream;

/** A stream that reads into arrays, and reads a single byte as an array of one. */
public abstract class BulkInputStream extends InputStream {
  private final byte[] single = new byte[1];

  @Override
  public final int read() throws IOException {
    return read(single, 0, 1) < 0 ? -1 : single[0] & 0xff;
  }

  @Override
  public abstract int read(byte[] into, int offset, int length) throws IOException;
}
