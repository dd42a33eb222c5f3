package dev.firesteel.core.data.io;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes one partition's records to a stream, in some format. */
public interface PartWriter {
  void write(@Nullable Object record) throws IOException;

  /** Writes what is held back and ends the format. The stream stays open. */
  void finish() throws IOException;
}
