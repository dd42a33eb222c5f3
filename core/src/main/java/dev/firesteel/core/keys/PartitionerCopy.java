package dev.firesteel.core.keys;

import dev.firesteel.core.serializer.ChunkedBytes;
import dev.firesteel.core.serializer.RecordSerializer;
import dev.firesteel.core.task.PermanentFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * A user's partitioner as bytes, so that it can be questioned without disturbing its state. One
 * that cannot be copied, fails away from its task, or varies its answers gets the benefit of the
 * doubt.
 */
record PartitionerCopy(byte[] bytes, RecordSerializer serializer) {
  /** A fair coin gives the same answer this often about once in four billion tries. */
  private static final int REPEATS = 32;

  static @Nullable PartitionerCopy of(
      Partitioner partitioner, RecordSerializer serializer, int mostBytes) {
    try {
      ChunkedBytes serialized = serializer.serialize(partitioner);
      return serialized.size() > mostBytes
          ? null
          : new PartitionerCopy(serialized.toArray(), serializer);
    } catch (IOException | RuntimeException uncopyable) {
      return null;
    }
  }

  /** The keys' partitions, or null unless every copy gives the same ones every time. */
  int @Nullable [] steadyPartitions(List<@Nullable Object> keys) {
    try {
      Partitioner first = load();
      int[] partitions = partitions(first, keys);
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        if (!Arrays.equals(partitions, partitions(first, keys))
            || !Arrays.equals(partitions, partitions(load(), keys))) {
          return null;
        }
      }
      return partitions;
    } catch (Exception | LinkageError unusableHere) {
      return null;
    }
  }

  /** Throws if the partitioner steadily gives other partitions in this JVM. */
  void verify(List<@Nullable Object> keys, int[] reported) throws IOException {
    int[] partitions = steadyPartitions(keys);
    int differing = partitions == null ? -1 : Arrays.mismatch(partitions, reported);
    if (differing >= 0) {
      throw new PermanentFailure(
          "The partitioner "
              + load().getClass().getName()
              + " sends the same key, a "
              + Objects.requireNonNull(keys.get(differing)).getClass().getName()
              + ", to different partitions in different JVMs. The key is or holds an enum or a Class,"
              + " whose hashCode differs between JVMs: have getPartition use its name instead.");
    }
  }

  private Partitioner load() throws IOException {
    return (Partitioner)
        Objects.requireNonNull(serializer.deserialize(new ByteArrayInputStream(bytes)));
  }

  private static int[] partitions(Partitioner partitioner, List<@Nullable Object> keys) {
    int[] partitions = new int[keys.size()];
    for (int i = 0; i < partitions.length; i++) {
      partitions[i] = partitioner.getPartition(keys.get(i));
    }
    return partitions;
  }
}
