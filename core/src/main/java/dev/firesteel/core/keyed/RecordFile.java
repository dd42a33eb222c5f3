package dev.firesteel.core.keyed;

import dev.firesteel.core.memory.SpillFile;
import dev.firesteel.core.serializer.RecordReader;
import dev.firesteel.core.serializer.RecordWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Records in a scratch file, written once and then read any number of times until the task ends.
 */
final class RecordFile {
  private final Workspace workspace;
  private final SpillFile file;
  private @Nullable OutputStream output;
  private @Nullable RecordWriter writer;
  private long records;
  private long bytes;
  private long largestWrite;

  RecordFile(Workspace workspace) {
    this.workspace = workspace;
    this.file = SpillFile.create(workspace.scratch());
    workspace.task().closeOnCompletion(file);
  }

  void add(@Nullable Object record) {
    try {
      writer().write(record);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    afterRecord();
  }

  void addPair(@Nullable Object key, @Nullable Object value) {
    try {
      writer().writePair(key, value);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    afterRecord();
  }

  private RecordWriter writer() {
    if (writer == null) {
      output = file.append();
      writer = workspace.serializer().newWriter(output);
    }
    return writer;
  }

  private void afterRecord() {
    workspace.task().throwIfKilled();
    records++;
    long size = file.size();
    largestWrite = Math.max(largestWrite, size - bytes);
    bytes = size;
  }

  /** Ends the writing. */
  void finish() {
    if (writer == null || output == null) {
      return;
    }
    try {
      writer.finish();
      output.close();
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    writer = null;
    output = null;
    bytes = file.size();
    workspace.task().counters().diskSpilledBytes += bytes;
  }

  long records() {
    return records;
  }

  /** The size of the largest record as bytes, to within the writer's buffer. */
  long largestRecordBytes() {
    return largestWrite;
  }

  Iterator<Object> read() {
    return new Reader();
  }

  void delete() {
    file.close();
  }

  private final class Reader implements Iterator<Object> {
    private final InputStream input = file.open(0, bytes);
    private final RecordReader reader = workspace.newReader(input);
    private long remaining = records;

    @Override
    public boolean hasNext() {
      return remaining > 0;
    }

    @Override
    public @Nullable Object next() {
      if (remaining == 0) {
        throw new NoSuchElementException();
      }
      workspace.task().throwIfKilled();
      try {
        Object record = reader.read();
        if (--remaining == 0) {
          input.close();
        }
        return record;
      } catch (IOException e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
    }
  }
}
