package dev.firesteel.core.data.serializer;

import dev.firesteel.core.data.task.PermanentFailure;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Reads any concatenation of blocks as one run of records. It reads ahead, and never closes its
 * source. Corrupt bytes give an {@code IOException}, a class that this JVM lacks a {@code
 * PermanentFailure}, and whatever the source throws passes unchanged.
 */
public final class RecordReader {
  private final Decoder decoder;
  private boolean inBlock;
  private int costlyStepsBefore;

  RecordReader(Codecs codecs, InputStream source) {
    this(codecs, source, ListedSequence::builder);
  }

  RecordReader(Codecs codecs, InputStream source, Supplier<SequenceBuilder> sequences) {
    this.decoder = new Decoder(codecs, source, sequences);
  }

  /** From now on, a pair's value that is a short string may come as an {@link EncodedText}. */
  public void leaveTextEncoded() {
    decoder.leaveTextEncoded();
  }

  public boolean hasNext() throws IOException {
    int tag = decoder.source.peek();
    if (tag == Tag.END && inBlock) {
      decoder.source.readByte();
      decoder.endBlock();
      inBlock = false;
      tag = decoder.source.peek();
    }
    if (tag < 0 && inBlock) {
      throw ByteSource.truncated();
    }
    return tag >= 0;
  }

  /**
   * Whether the last record was small, and another starts within the buffer. Records that are read
   * for as long as this holds take little memory in all, but for the last.
   */
  public boolean hasNextAtHand() {
    return decoder.costlySteps() == costlyStepsBefore && decoder.source.peekBuffered() > Tag.END;
  }

  public @Nullable Object read() throws IOException {
    if (!hasNext()) {
      throw new EOFException("There are no more serialized records");
    }
    inBlock = true;
    costlyStepsBefore = decoder.costlySteps();
    try {
      return decoder.readRecord();
    } catch (IOException | RuntimeException | LinkageError | StackOverflowError e) {
      throw explain(e);
    }
  }

  @SuppressWarnings("unchecked") // Any tuple holds two Objects.
  public Tuple2<Object, Object> readPair() throws IOException {
    if (read() instanceof Tuple2<?, ?> pair) {
      return (Tuple2<Object, Object>) pair;
    }
    throw ByteSource.corrupt("a record is not a key and a value");
  }

  /** Reads so many records, which {@link RecordWriter#writeTogether} wrote. */
  public @Nullable Object[] readTogether(int count) throws IOException {
    @Nullable Object[] records = new Object[count];
    for (int i = 0; i < count; i++) {
      records[i] = read();
      if (records[i] instanceof Object[] all) {
        return all;
      }
    }
    return records;
  }

  boolean sawOnlyImmutable() {
    return decoder.sawOnlyImmutable();
  }

  private IOException explain(Throwable failure) {
    Throwable cause = Objects.requireNonNullElse(decoder.source.originFailure(), failure);
    if (cause instanceof IOException plain) {
      return plain;
    }
    if (cause == decoder.source.originFailure() || cause instanceof PermanentFailure) {
      throw (RuntimeException) cause;
    }
    if (cause instanceof NoClassDefFoundError
        && cause.getCause() instanceof ClassNotFoundException missing) {
      throw UserClasses.missing(String.valueOf(missing.getMessage()), cause);
    }
    return new IOException("A serialized record could not be rebuilt: " + cause, cause);
  }
}
