package dev.firesteel.core.data.keys;

import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.data.task.TaskScope;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.HashPartitioner;
import org.jspecify.annotations.Nullable;

/**
 * Catches, in a reduce task, keys that different JVMs hash differently, which would give extra
 * groups. Each key that arrives is placed again. That misses a key that came from the reducer's own
 * JVM, and one that brings its hash along in a field, so {@link KeySamples} of other JVMs are
 * checked too. A key whose code fails here gets the benefit of the doubt: it may need something
 * that the task has not set up yet.
 */
public final class KeyCheck {
  private static final int KEYS_COMPARED_FOR_EACH_MAP = 32;
  private static final int MOST_KEYS_COMPARED = 512;

  private final RecordSerializer serializer;
  private final @Nullable HashPartitioner hashing;
  private final List<Object> compared = new ArrayList<>();
  private boolean keysFailHere;

  /**
   * @param hashPartitions the number of partitions if keys are placed by their hash, and else 0
   */
  public KeyCheck(RecordSerializer serializer, int hashPartitions) {
    this.serializer = serializer;
    this.hashing = hashPartitions == 0 ? null : new HashPartitioner(hashPartitions);
  }

  /**
   * Checks a key that has arrived in this partition.
   *
   * @return whether the key is of a kind that map tasks sample
   */
  public boolean arrived(Object key, int partition) {
    if (hashing == null) {
      return true;
    }
    if (!Keys.hasOwnHash(key)) {
      return false;
    }
    int here = partition;
    try {
      here = keysFailHere ? partition : hashing.getPartition(key);
    } catch (RuntimeException | LinkageError notSetUp) {
      keysFailHere = true;
    }
    if (here != partition) {
      throw unstable(key);
    }
    return true;
  }

  public void verify(KeySamples samples, TaskScope task) {
    task.callDetached(() -> tryVerify(samples));
  }

  private boolean tryVerify(KeySamples samples) {
    try {
      if (hashing == null) {
        PartitionerCopy.verify(samples, serializer);
      } else {
        verifyHashes(samples, hashing.numPartitions());
      }
      return true;
    } catch (PermanentFailure found) {
      throw found;
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      return false;
    }
  }

  private void verifyHashes(KeySamples samples, int partitions)
      throws IOException, ReflectiveOperationException {
    List<Object> keys = samples.readKeys(serializer);
    List<Object> twins = samples.readKeys(serializer);
    int comparedBefore = compared.size();
    for (int i = 0; i < keys.size(); i++) {
      Object key = keys.get(i);
      int hash = Keys.hash(key);
      if (Math.floorMod(hash, partitions) != Math.floorMod(samples.hashes()[i], partitions)
          || Keys.hash(twins.get(i)) != hash
          || remembersAnotherHash(twins.get(i))) {
        throw unstable(key);
      }
      if (i < KEYS_COMPARED_FOR_EACH_MAP && compared.size() < MOST_KEYS_COMPARED) {
        for (Object earlier : compared.subList(0, comparedBefore)) {
          if (earlier.getClass() == key.getClass()
              && Keys.equal(key, earlier)
              && Keys.hash(earlier) != hash) {
            throw unstable(key);
          }
        }
        compared.add(key);
      }
    }
  }

  /**
   * Clears each field that holds the hash, to see whether it fills with another. Spoils the key.
   */
  private static boolean remembersAnotherHash(@Nullable Object key) throws IllegalAccessException {
    if (key == null || Keys.isPlain(key)) {
      return false;
    }
    KeyShape shape = KeyShape.of(key.getClass());
    for (Object part : shape.parts(key)) {
      if (remembersAnotherHash(part)) {
        return true;
      }
    }
    if (shape != KeyShape.OPAQUE || key.getClass().getClassLoader() == null) {
      return false;
    }
    int hash = key.hashCode();
    for (Field field : FieldUtils.getAllFields(key.getClass())) {
      if (field.getType() == int.class
          && (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0
          && field.trySetAccessible()
          && field.getInt(key) == hash) {
        field.setInt(key, 0);
        int afresh = key.hashCode();
        if (afresh != hash && afresh != 0 && field.getInt(key) == afresh) {
          return true;
        }
        field.setInt(key, hash);
      }
    }
    return false;
  }

  private static PermanentFailure unstable(Object key) {
    return new PermanentFailure(
        "The hash code of "
            + KeyVariants.namesOfOpaqueClasses(key)
            + " differs between JVMs or between copies of one key, so equal keys would not meet."
            + " Give the class an equals and a hashCode that depend only on its contents:"
            + " hash an enum by its name() and an array by its elements.");
  }
}
