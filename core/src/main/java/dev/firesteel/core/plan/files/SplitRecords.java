package dev.firesteel.core.plan.files;

import dev.firesteel.core.data.io.CorruptFileException;
import dev.firesteel.core.data.io.FileSplit;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.RecordCursor;
import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.data.task.TaskCounters;
import dev.firesteel.core.data.task.TaskScope;
import dev.firesteel.core.plan.lineage.Computation;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A task's records from some splits, one open at a time. It counts them, and handles bad files. */
final class SplitRecords<T> implements Iterator<T>, AutoCloseable {
  private final Iterator<FileSplit> splits;
  private final FileFormat<T> format;
  private final Computation computation;
  private final TaskScope task;
  private final TaskCounters counters;

  private @Nullable RecordCursor<T> cursor;
  private long countedOffset;
  private long splitEnd;
  private boolean ready;

  SplitRecords(List<FileSplit> splits, FileFormat<T> format, Computation computation) {
    this.splits = splits.iterator();
    this.format = format;
    this.computation = computation;
    task = computation.task();
    counters = task.counters();
    task.closeOnCompletion(this);
  }

  @Override
  public boolean hasNext() {
    while (!ready && (cursor != null || splits.hasNext())) {
      task.throwIfKilled();
      try {
        ready = advance();
      } catch (IOException e) {
        skipOrFail(e);
      }
    }
    if (!ready) {
      task.closedEarly(this);
    }
    return ready;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException("The partition has no more records");
    }
    ready = false;
    counters.inputRecords++;
    return Objects.requireNonNull(cursor).current();
  }

  @Override
  public void close() {
    RecordCursor<T> open = cursor;
    cursor = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private boolean advance() throws IOException {
    if (cursor == null) {
      FileSplit split = splits.next();
      countedOffset = split.start();
      splitEnd = split.end();
      cursor = format.open(split, computation);
    }
    boolean found = cursor.advance();
    long reached = found ? Math.min(cursor.offset(), splitEnd) : splitEnd;
    counters.inputBytes += reached - countedOffset;
    countedOffset = reached;
    if (!found) {
      close();
    }
    return found;
  }

  private void skipOrFail(IOException failure) {
    FileSystems files = computation.services().files();
    boolean corrupt = failure instanceof CorruptFileException;
    boolean ignored =
        corrupt
            ? files.ignoresCorruptFiles()
            : failure instanceof NoSuchFileException && files.ignoresMissingFiles();
    if (ignored && format.maySkipBadFiles()) {
      LoggerFactory.getLogger(SplitRecords.class)
          .warn("Skipping the rest of an input. {}", failure.getMessage());
      close();
    } else if (corrupt) {
      String cure =
          format.maySkipBadFiles()
              ? " Replace the file, or set spark.files.ignoreCorruptFiles=true to skip the rest"
                  + " of it."
              : " Compute the data again from its source.";
      throw new PermanentFailure(failure.getMessage() + cure, failure);
    } else {
      throw ExceptionUtils.asRuntimeException(failure);
    }
  }
}
