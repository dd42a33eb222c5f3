package dev.firesteel.core.data.keys;

import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordSerializer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Some of a map task's keys, as they were in its JVM.
 *
 * @param keys the keys, serialized
 * @param partitioner the program's own partitioner, serialized, or empty if keys are hashed
 * @param partitions where that partitioner sent each key
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
public record KeySamples(byte[] keys, int[] hashes, byte[] partitioner, int[] partitions)
    implements Serializable {
  KeySamples(byte[] keys, int[] hashes) {
    this(keys, hashes, new byte[0], new int[0]);
  }

  /** New copies of the keys. */
  List<Object> readKeys(RecordSerializer serializer) throws IOException {
    List<Object> copies = new ArrayList<>();
    RecordReader reader = serializer.newReader(new ByteArrayInputStream(keys));
    while (reader.hasNext()) {
      copies.add(Objects.requireNonNull(reader.read()));
    }
    return copies;
  }
}
