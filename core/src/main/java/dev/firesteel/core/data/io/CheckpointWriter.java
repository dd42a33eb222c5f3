package dev.firesteel.core.data.io;

import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.serializer.RecordUse;
import dev.firesteel.core.data.serializer.RecordWriter;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes one partition of a checkpoint: serialized records, in checksummed frames. */
public final class CheckpointWriter implements PartWriter {
  private final CheckedOutput frames;
  private final RecordWriter records;

  public CheckpointWriter(OutputStream sink, RecordSerializer serializer) throws IOException {
    frames = new CheckedOutput(sink);
    records = serializer.newWriter(frames, RecordUse.STORAGE);
  }

  @Override
  public void write(@Nullable Object record) throws IOException {
    try {
      records.write(record);
    } catch (NotSerializableException e) {
      throw new PermanentFailure("A record cannot be checkpointed: " + e.getMessage(), e);
    }
  }

  @Override
  public void finish() throws IOException {
    records.finish();
    frames.finish();
  }
}
