package dev.firesteel.core.data.keys;

import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.serializer.RecordWriter;
import dev.firesteel.core.data.task.TaskScope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.jspecify.annotations.Nullable;

/**
 * A map task's side of the {@link KeyCheck}. It is offered every key, and keeps some for reducers
 * in other JVMs to place again: the first distinct ones whose hash is in doubt, and any that is
 * built unlike all before it.
 */
public final class KeySampler {
  private static final int FIRST_KEYS_OF_ALL_MAPS = 1 << 14;
  private static final int BYTES_PER_KEY = 256;
  private static final int FEWEST_FIRST_KEYS = 64;
  private static final int MOST_VARIANTS = 64;

  private final Partitioner partitioner;
  private final RecordSerializer serializer;
  private final boolean hashed;
  private final boolean ordered;
  private final KeyVariants variants;
  private final Set<Integer> hashesKept = new HashSet<>();
  private final int mostBytes;
  private int firstKeysLeft;
  private int variantsLeft = MOST_VARIANTS;

  // Keys are written at once, since programs reuse key objects.
  private final ByteArrayOutputStream keys = new ByteArrayOutputStream();
  private @Nullable RecordWriter writer;
  private final IntStream.Builder hashes = IntStream.builder();

  /**
   * @param mapTasks how many tasks write the shuffle, which share the number of keys to keep
   */
  public KeySampler(Partitioner partitioner, RecordSerializer serializer, int mapTasks) {
    this.partitioner = partitioner;
    this.serializer = serializer;
    this.hashed = partitioner.getClass() == HashPartitioner.class;
    this.ordered = partitioner instanceof RangePartitioner<?, ?>;
    this.variants = new KeyVariants(hashed);
    this.firstKeysLeft = Math.max(FEWEST_FIRST_KEYS, FIRST_KEYS_OF_ALL_MAPS / mapTasks);
    this.mostBytes = BYTES_PER_KEY * firstKeysLeft;
  }

  public void offer(@Nullable Object key) throws IOException {
    if (ordered || key == null || Keys.isPlain(key)) {
      return;
    }
    if (variantsLeft > 0 && variants.isWorthChecking(key)) {
      variantsLeft--;
      keep(key);
    } else if (firstKeysLeft > 0 && keys.size() < mostBytes && isNewAndInDoubt(key)) {
      firstKeysLeft--;
      keep(key);
    }
  }

  /** A key is not asked for its hash unless the shuffle asks: it might remember it. */
  private boolean isNewAndInDoubt(Object key) {
    return Keys.hasOwnHash(key) && (!hashed || hashesKept.add(Keys.hash(key)));
  }

  private void keep(Object key) throws IOException {
    if (keys.size() > 2 * mostBytes) {
      return;
    }
    if (writer == null) {
      writer = serializer.newWriter(keys, 1 << 10);
    }
    writer.write(key);
    if (hashed) {
      hashes.add(Keys.hash(key));
    }
  }

  /** Returns null if no key gave cause for doubt, or if the partitioner cannot be questioned. */
  public @Nullable KeySamples finish(TaskScope task) throws IOException {
    if (writer == null) {
      return null;
    }
    writer.finish();
    KeySamples samples = new KeySamples(keys.toByteArray(), hashes.build().toArray());
    return hashed
        ? samples
        : task.callDetached(() -> PartitionerCopy.addAnswers(partitioner, samples, serializer));
  }
}
