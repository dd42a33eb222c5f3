package dev.firesteel.core.keys;

import dev.firesteel.core.serializer.ChunkedBytes;
import dev.firesteel.core.serializer.RecordReader;
import dev.firesteel.core.serializer.RecordSerializer;
import dev.firesteel.core.serializer.RecordWriter;
import dev.firesteel.core.task.PermanentFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.jspecify.annotations.Nullable;

/**
 * Catches keys that different JVMs would send to different partitions. A map task offers every key;
 * a few are kept with the hash or partition that they had there, for another JVM to work out again.
 */
public final class KeySampler {
  private static final int MOST_SAMPLES = 64;
  private static final int MOST_BYTES = 64 << 10;

  private final Partitioner partitioner;
  private final RecordSerializer serializer;
  private final boolean hashed;
  private final KeyVariants variants;
  private final List<Sample> samples = new ArrayList<>();
  private boolean done;
  private int attempts;
  private long bytes;

  /** A key as it was when offered, since programs reuse key objects. */
  private record Sample(byte[] key, int hash) {}

  public KeySampler(Partitioner partitioner, RecordSerializer serializer) {
    this.partitioner = partitioner;
    this.serializer = serializer;
    this.hashed = partitioner.getClass() == HashPartitioner.class;
    this.variants = new KeyVariants(hashed);
    this.done = partitioner instanceof RangePartitioner<?, ?>;
  }

  public void offer(@Nullable Object key) {
    if (!done && key != null && variants.isWorthChecking(key)) {
      keep(key);
    }
  }

  private void keep(Object key) {
    done = ++attempts == MOST_SAMPLES;
    try {
      ChunkedBytes serialized = serializer.serialize(key);
      if (bytes + serialized.size() <= MOST_BYTES) {
        bytes += serialized.size();
        samples.add(new Sample(serialized.toArray(), hashed ? Keys.hash(key) : 0));
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** What {@link #verify} needs. Empty if no key gave cause for doubt. */
  public byte[] samples() {
    if (samples.isEmpty()) {
      return new byte[0];
    }
    try {
      return hashed ? hashes() : partitions();
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private byte[] hashes() throws IOException {
    int[] hashes = new int[samples.size()];
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = samples.get(i).hash();
    }
    return report(null, hashes);
  }

  private byte[] partitions() throws IOException {
    List<@Nullable Object> keys = new ArrayList<>();
    for (Sample sample : samples) {
      keys.add(serializer.deserialize(new ByteArrayInputStream(sample.key())));
    }
    PartitionerCopy copy = PartitionerCopy.of(partitioner, serializer, MOST_BYTES);
    int[] partitions = copy == null ? null : copy.steadyPartitions(keys);
    return copy == null || partitions == null ? new byte[0] : report(copy.bytes(), partitions);
  }

  private byte[] report(byte @Nullable [] customPartitioner, int[] answers) throws IOException {
    ChunkedBytes.Output output = new ChunkedBytes.Output();
    RecordWriter writer = serializer.newWriter(output);
    writer.write(customPartitioner);
    writer.write(answers);
    writer.finish();
    for (Sample sample : samples) {
      output.write(sample.key());
    }
    return output.toBytes().toArray();
  }

  /**
   * Works out again, in this JVM, what a map task reported. This runs users' code.
   *
   * @throws PermanentFailure naming the class of a key that comes out differently
   */
  public static void verify(byte[] samples, RecordSerializer serializer) {
    if (samples.length == 0) {
      return;
    }
    try {
      RecordReader reader = serializer.newReader(new ByteArrayInputStream(samples));
      Object customPartitioner = reader.read();
      int[] answers = (int[]) Objects.requireNonNull(reader.read());
      List<@Nullable Object> keys = new ArrayList<>();
      while (reader.hasNext()) {
        keys.add(reader.read());
      }
      if (customPartitioner instanceof byte[] copy) {
        new PartitionerCopy(copy, serializer).verify(keys, answers);
      } else {
        verifyHashes(keys, answers);
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static void verifyHashes(List<@Nullable Object> keys, int[] hashes) {
    for (int i = 0; i < hashes.length; i++) {
      Object key = keys.get(i);
      if (Keys.hash(key) != hashes[i]) {
        throw new PermanentFailure(
            "The hash code of "
                + KeyVariants.namesOfOpaqueClasses(key)
                + " differs between JVMs or between copies of one key, so equal keys would land in different partitions."
                + " Give the class an equals and a hashCode that depend only on its contents:"
                + " hash an enum by its name() and an array by its elements.");
      }
    }
  }
}
