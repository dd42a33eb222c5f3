package dev.firesteel.core.data.io;

import dev.firesteel.core.data.serializer.RecordReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The records of a file that {@link CheckpointWriter} wrote. */
public final class CheckpointReader<T> implements RecordCursor<T> {
  private final CheckedInput frames;
  private final RecordReader records;
  private @Nullable Object record;

  public CheckpointReader(InputFile file, Function<InputStream, RecordReader> newReader)
      throws IOException {
    frames = new CheckedInput(file);
    records = newReader.apply(frames);
  }

  @Override
  public boolean advance() throws IOException {
    if (!records.hasNext()) {
      return false;
    }
    record = records.read();
    return true;
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The records are a dataset's of T, nulls included.
  public T current() {
    return (T) record;
  }

  @Override
  public long offset() {
    return frames.offset();
  }

  @Override
  public void close() throws IOException {
    frames.close();
  }
}
