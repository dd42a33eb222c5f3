package dev.firesteel.hadoop;

import dev.firesteel.core.io.FileSystems;
import dev.firesteel.core.io.RecordCursor;
import dev.firesteel.core.lineage.Computation;
import dev.firesteel.core.task.TaskScope;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A task's records from one InputSplit. It counts them, and handles bad files. */
final class FormatRecords<T> implements Iterator<T> {
  private final String origin;
  private final TaskScope task;
  private final FileSystems files;
  private @Nullable RecordCursor<T> cursor;
  private boolean ready;

  FormatRecords(PackedSplit split, Computation computation) {
    origin = Objects.requireNonNullElse(split.file(), "partition " + computation.partition());
    task = computation.task();
    files = computation.services().files();
  }

  void readFrom(RecordCursor<T> opened) {
    cursor = opened;
    task.closeOnCompletion(this::close);
  }

  @Override
  public boolean hasNext() {
    if (!ready && cursor != null) {
      task.throwIfKilled();
      try {
        ready = cursor.advance();
      } catch (IOException e) {
        skipOrFail(e);
      }
      if (!ready) {
        close();
      }
    }
    return ready;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException("The partition has no more records");
    }
    ready = false;
    task.counters().inputRecords++;
    return Objects.requireNonNull(cursor).current();
  }

  /** A format does not say which failures are damage: any is, unless it is known to be another. */
  void skipOrFail(IOException failure) {
    boolean outOfReach =
        failure instanceof AccessControlException
            || failure instanceof BlockMissingException
            || failure instanceof InterruptedIOException
            || failure instanceof SocketException;
    boolean ignored =
        failure instanceof FileNotFoundException
            ? files.ignoresMissingFiles()
            : files.ignoresCorruptFiles() && !outOfReach;
    if (!ignored) {
      throw ExceptionUtils.asRuntimeException(
          new IOException("Cannot read " + origin + ": " + failure, failure));
    }
    LoggerFactory.getLogger(FormatRecords.class)
        .warn("Skipping the rest of an input. {}: {}", origin, failure.toString());
  }

  private void close() {
    try (RecordCursor<T> open = cursor) {
      cursor = null;
      if (open != null) {
        task.counters().inputBytes += open.offset();
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }
}
