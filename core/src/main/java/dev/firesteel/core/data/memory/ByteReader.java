package dev.firesteel.core.data.memory;

import java.io.IOException;

/** One thread's random access to stored bytes. */
public interface ByteReader extends AutoCloseable {
  /** Reads exactly this many bytes, all of which must exist. */
  void read(long position, byte[] into, int offset, int length) throws IOException;

  /** May be called more than once. */
  @Override
  void close();
}
