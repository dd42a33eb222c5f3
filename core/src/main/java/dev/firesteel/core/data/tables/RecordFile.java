package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.memory.SpillFile;
import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Pairs in a scratch file, written once and read once. The file ends with its task at the latest.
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
    this.file = SpillFile.create(workspace.scratch(), Payload.SPILL);
    workspace.task().closeOnCompletion(file);
  }

  static RecordFile of(Workspace workspace, Iterator<Tuple2<Object, Object>> pairs) {
    RecordFile file = new RecordFile(workspace);
    pairs.forEachRemaining(pair -> file.addPair(pair._1(), pair._2()));
    file.finish();
    return file;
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

  /** Ends the writing, and reads the pairs. The file is deleted after the last. */
  Iterator<Tuple2<Object, Object>> drain() {
    finish();
    return new Reader();
  }

  void delete() {
    file.close();
    workspace.task().closedEarly(file);
  }

  private final class Reader implements Iterator<Tuple2<Object, Object>>, FreshRecords {
    private final InputStream input = file.open(0, bytes);
    private final RecordReader reader = workspace.groupStorage().newReader(input);
    private long remaining = records;

    @Override
    public RecordReader reader() {
      return reader;
    }

    @Override
    public boolean hasNext() {
      return remaining > 0;
    }

    @Override
    public Tuple2<Object, Object> next() {
      if (remaining == 0) {
        throw new NoSuchElementException();
      }
      workspace.task().throwIfKilled();
      try {
        Tuple2<Object, Object> pair = reader.readPair();
        if (--remaining == 0) {
          delete();
        }
        return pair;
      } catch (IOException e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
    }
  }
}
