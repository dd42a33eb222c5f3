package dev.firesteel.hadoop;

import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.InputFile;
import dev.firesteel.core.data.task.TaskScope;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.ReusedRecords;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/** A task's records from one InputSplit. It counts them, and handles bad files. */
final class FormatRecords<K, V> implements Iterator<Tuple2<K, V>> {
  private final String origin;
  private final @Nullable InputFile file;
  private final TaskScope task;
  private final FileSystems files;
  private final ReusedRecords reused;
  private @Nullable Open<K, V> open;
  private @Nullable Tuple2<K, V> ready;

  private record Open<K, V>(
      PairReader<K, V> reader, ReaderObjects<K> keys, ReaderObjects<V> values) {
    @Nullable Tuple2<K, V> next() throws IOException, InterruptedException {
      keys.beforeMove();
      values.beforeMove();
      if (reader.next()) {
        return new Tuple2<>(keys.afterMove(reader.key()), values.afterMove(reader.value()));
      }
      keys.afterLastMove();
      values.afterLastMove();
      return null;
    }
  }

  FormatRecords(PackedSplit split, @Nullable InputFile file, Computation computation) {
    this.file = file;
    origin = Objects.requireNonNullElse(split.file(), "partition " + computation.partition());
    task = computation.task();
    files = computation.services().files();
    reused = computation.reusedRecords();
  }

  void readFrom(PairReader<K, V> reader) {
    open =
        new Open<>(
            reader,
            new ReaderObjects<>(reader.mayRefillKey(), reused),
            new ReaderObjects<>(reader.mayRefillValue(), reused));
    reused.add(open.keys());
    reused.add(open.values());
    task.closeOnCompletion(this::close);
  }

  @Override
  public boolean hasNext() {
    if (ready == null && open != null) {
      task.throwIfKilled();
      try {
        ready = open.next();
        if (ready == null) {
          checkUnchanged();
        }
      } catch (IOException e) {
        skipOrFail(e);
      } catch (InterruptedException e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
      if (ready == null) {
        close();
      }
    }
    return ready != null;
  }

  @Override
  public Tuple2<K, V> next() {
    if (!hasNext()) {
      throw new NoSuchElementException("The partition has no more records");
    }
    Tuple2<K, V> pair = Objects.requireNonNull(ready);
    ready = null;
    task.counters().inputRecords++;
    return pair;
  }

  void checkUnchanged() throws IOException {
    if (file != null) {
      file.checkUnchanged();
    }
  }

  void skipOrFail(IOException failure) {
    boolean ignored =
        ReadFailures.isMissingFile(failure)
            ? files.ignoresMissingFiles()
            : files.ignoresCorruptFiles() && ReadFailures.isDamage(failure);
    if (!ignored) {
      throw ExceptionUtils.asRuntimeException(
          new IOException("Cannot read " + origin + ": " + failure, failure));
    }
    LoggerFactory.getLogger(FormatRecords.class)
        .warn("Skipping the rest of an input. {}: {}", origin, failure.toString());
  }

  private void close() {
    Open<K, V> closing = open;
    if (closing == null) {
      return;
    }
    open = null;
    reused.remove(closing.keys());
    reused.remove(closing.values());
    try (PairReader<K, V> reader = closing.reader()) {
      task.counters().inputBytes += reader.bytesRead();
    } catch (IOException | InterruptedException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }
}
