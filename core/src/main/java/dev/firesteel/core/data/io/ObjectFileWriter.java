package dev.firesteel.core.data.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.firesteel.core.data.task.PermanentFailure;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Writes Spark's object file: an uncompressed Hadoop sequence file, whose values are
 * Java-serialized arrays of a few records.
 */
public final class ObjectFileWriter implements PartWriter {
  /** All of the header but its sync mark: the version, two class names, and no options. */
  static final String HEADER =
      "SEQ\6"
          + "\41org.apache.hadoop.io.NullWritable"
          + "\42org.apache.hadoop.io.BytesWritable"
          + "\0\0"
          + "\0\0\0\0";

  static final int SYNC_BYTES = 16;

  /** Stands where an entry's length would, before a sync mark. */
  static final int SYNC_ESCAPE = -1;

  private static final int SYNC_INTERVAL_BYTES = 100 * 1024;
  private static final int BATCH_RECORDS = 10;

  private final DataOutputStream sink;
  private final byte[] sync = new byte[SYNC_BYTES];
  private final List<@Nullable Object> batch = new ArrayList<>();
  private long bytesSinceSync;

  public ObjectFileWriter(OutputStream sink) throws IOException {
    this.sink = new DataOutputStream(new BufferedOutputStream(sink, 64 * 1024));
    ThreadLocalRandom.current().nextBytes(sync);
    this.sink.write(HEADER.getBytes(US_ASCII));
    this.sink.write(sync);
  }

  @Override
  public void write(@Nullable Object record) throws IOException {
    batch.add(record);
    if (batch.size() == BATCH_RECORDS) {
      writeBatch();
    }
  }

  @Override
  public void finish() throws IOException {
    if (!batch.isEmpty()) {
      writeBatch();
    }
    sink.flush();
  }

  private void writeBatch() throws IOException {
    ByteArrayOutputStream value = new ByteArrayOutputStream(1024);
    try (ObjectOutputStream objects = new ObjectOutputStream(value)) {
      objects.writeObject(batch.toArray());
    } catch (NotSerializableException e) {
      throw new PermanentFailure(
          "A record holds a "
              + e.getMessage()
              + ", which is not Serializable. Object files always use Java serialization: make the"
              + " class Serializable, or save another form of the records.",
          e);
    }
    batch.clear();
    if (bytesSinceSync >= SYNC_INTERVAL_BYTES) {
      sink.writeInt(SYNC_ESCAPE);
      sink.write(sync);
      bytesSinceSync = 0;
    }
    sink.writeInt(Integer.BYTES + value.size());
    sink.writeInt(0);
    sink.writeInt(value.size());
    value.writeTo(sink);
    bytesSinceSync += 3 * Integer.BYTES + value.size();
  }
}
