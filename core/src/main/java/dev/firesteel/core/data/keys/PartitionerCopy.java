package dev.firesteel.core.data.keys;

import dev.firesteel.core.data.serializer.ChunkedBytes;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * Questions a program's partitioner through copies, so that its state is not disturbed. One that
 * cannot be copied, fails away from its task, or varies its answers gets the benefit of the doubt.
 */
final class PartitionerCopy {
  /** A fair coin gives the same answer this often about once in four billion tries. */
  private static final int REPEATS = 32;

  private static final int MOST_BYTES = 64 << 10;

  private PartitionerCopy() {}

  /** Returns the samples with the partitioner and what it answers here, or null if in doubt. */
  static @Nullable KeySamples addAnswers(
      Partitioner partitioner, KeySamples samples, RecordSerializer serializer) {
    try {
      ChunkedBytes serialized = serializer.serialize(partitioner);
      if (serialized.size() > MOST_BYTES) {
        return null;
      }
      byte[] copy = serialized.toArray();
      List<Object> keys = samples.readKeys(serializer);
      int[] partitions = partitions(load(copy, serializer), keys);
      if (!Arrays.equals(partitions, partitions(load(copy, serializer), keys))) {
        return null;
      }
      int[] hashes = keys.stream().mapToInt(Object::hashCode).toArray();
      return new KeySamples(samples.keys(), hashes, copy, partitions);
    } catch (Exception | LinkageError unusableHere) {
      return null;
    }
  }

  /** Throws if a key has another hash in this JVM, and steadily gets another partition. */
  static void verify(KeySamples samples, RecordSerializer serializer) throws IOException {
    List<Object> keys = samples.readKeys(serializer);
    Partitioner copy = load(samples.partitioner(), serializer);
    int[] partitions = partitions(copy, keys);
    for (int i = 0; i < partitions.length; i++) {
      Object key = keys.get(i);
      if (partitions[i] == samples.partitions()[i] || key.hashCode() == samples.hashes()[i]) {
        continue;
      }
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        if (copy.getPartition(key) != partitions[i]
            || load(samples.partitioner(), serializer).getPartition(key) != partitions[i]) {
          return;
        }
      }
      throw new PermanentFailure(
          "The partitioner "
              + copy.getClass().getName()
              + " sends the same key, a "
              + key.getClass().getName()
              + ", to different partitions in different JVMs. The key's hashCode differs between"
              + " JVMs, as an enum's or a Class's does: have getPartition use its name instead.");
    }
  }

  private static Partitioner load(byte[] bytes, RecordSerializer serializer) throws IOException {
    return (Partitioner)
        Objects.requireNonNull(serializer.deserialize(new ByteArrayInputStream(bytes)));
  }

  private static int[] partitions(Partitioner partitioner, List<Object> keys) {
    return keys.stream().mapToInt(partitioner::getPartition).toArray();
  }
}
