package org.apache.spark.input;

import dev.firesteel.core.data.io.InputFile;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * A file that is opened only on request, so it is cheap to cache, shuffle or collect. It gives the
 * stored bytes: nothing is decompressed.
 */
public class PortableDataStream implements Serializable {
  private static final long serialVersionUID = 1L;

  private final InputFile file;

  public PortableDataStream(InputFile file) {
    this.file = file;
  }

  /** The file's path, with its scheme. */
  public String getPath() {
    return file.path();
  }

  /** Opens a new stream from the file's start. The caller closes it. */
  public DataInputStream open() {
    try {
      return new DataInputStream(new BufferedInputStream(file.open(0)));
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** Reads the whole file, which must fit in an array. */
  public byte[] toArray() {
    try {
      return file.readAllBytes();
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }
}
