package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.serializer.RecordReader;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A known number of serialized records. */
final class DecodedRecords implements Iterator<@Nullable Object> {
  private final RecordReader reader;
  private final Runnable atEnd;
  private final Consumer<IOException> onFailure;
  private long remaining;

  DecodedRecords(RecordReader reader, long count, Runnable atEnd, Consumer<IOException> onFailure) {
    this.reader = reader;
    this.remaining = count;
    this.atEnd = atEnd;
    this.onFailure = onFailure;
    if (count == 0) {
      atEnd.run();
    }
  }

  @Override
  public boolean hasNext() {
    return remaining > 0;
  }

  @Override
  public @Nullable Object next() {
    if (remaining == 0) {
      throw new NoSuchElementException();
    }
    try {
      Object record = reader.read();
      if (--remaining == 0) {
        atEnd.run();
      }
      return record;
    } catch (IOException e) {
      onFailure.accept(e);
      throw ExceptionUtils.asRuntimeException(e);
    }
  }
}
