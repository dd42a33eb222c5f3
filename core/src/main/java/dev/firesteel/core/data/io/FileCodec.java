package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;

/** A way to compress whole files. It travels to the tasks. */
public interface FileCodec extends Serializable {
  /** What the files' names end in, with the dot. */
  String suffix();

  /** Closing the result ends the archive and closes the sink. */
  OutputStream compress(OutputStream sink) throws IOException;

  /** Closing the result closes the source. */
  InputStream decompress(InputStream stored) throws IOException;
}
