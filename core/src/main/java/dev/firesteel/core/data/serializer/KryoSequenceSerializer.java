package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries a {@link RecordSequence} inside a record that Kryo writes. */
final class KryoSequenceSerializer extends Serializer<RecordSequence<?>> {
  private @Nullable Codecs codecs;

  void useFor(Codecs current) {
    codecs = current;
  }

  @Override
  public void write(Kryo kryo, Output output, RecordSequence<?> sequence) {
    try {
      Frames.Writing frames = new Frames.Writing(output);
      SequenceCodec.writeBlock(Objects.requireNonNull(codecs), sequence, frames);
      frames.close();
    } catch (IOException | RuntimeException e) {
      throw new KryoRecords.OutsideFailure(e);
    }
  }

  @Override
  public RecordSequence<?> read(Kryo kryo, Input input, Class<? extends RecordSequence<?>> type) {
    try {
      return ListedSequence.readFrom(Objects.requireNonNull(codecs), new Frames.Reading(input));
    } catch (IOException e) {
      throw new KryoException(e);
    }
  }
}
