package dev.firesteel.hadoop;

import java.io.IOException;
import org.apache.commons.lang3.ClassUtils;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Copies the keys or the values of one reader, which may refill them for its next record. Only a
 * Writable can be copied. Of anything else that comes twice, it warns.
 */
final class Copier<T> {
  private final JobConf job;
  private final DataOutputBuffer written = new DataOutputBuffer();
  private final DataInputBuffer reading = new DataInputBuffer();
  private @Nullable Class<?> cannotCopy;
  private @Nullable Object previous;
  private boolean mayWarn;

  Copier(JobConf job) {
    this.job = job;
    // One task speaks for all.
    mayWarn = job.getInt(MRJobConfig.TASK_PARTITION, 0) == 0;
  }

  @SuppressWarnings("unchecked") // A copy has its original's class.
  T copy(T original) throws IOException {
    if (original == null || original instanceof NullWritable) {
      return original;
    }
    if (original instanceof Writable writable && writable.getClass() != cannotCopy) {
      Writable copy = tryCopy(writable);
      if (copy != null) {
        return (T) copy;
      }
      cannotCopy = writable.getClass();
    }
    warnIfReused(original);
    return original;
  }

  /** Formats such as ORC's have Writables in name only, which cannot be made or written. */
  private @Nullable Writable tryCopy(Writable original) throws IOException {
    try {
      Writable copy = ReflectionUtils.newInstance(original.getClass(), job);
      original.write(written.reset());
      reading.reset(written.getData(), written.getLength());
      copy.readFields(reading);
      return copy;
    } catch (RuntimeException e) {
      if (e instanceof UnsupportedOperationException
          || e.getCause() instanceof NoSuchMethodException) {
        return null;
      }
      throw e;
    }
  }

  private void warnIfReused(Object object) {
    if (mayWarn && object == previous && !isImmutable(object)) {
      mayWarn = false;
      LoggerFactory.getLogger(Copier.class)
          .warn(
              "The InputFormat reuses one {}, which cannot be copied. Map each record to an object"
                  + " of your own before you cache, shuffle or collect it.",
              object.getClass().getName());
    }
    previous = object;
  }

  private static boolean isImmutable(Object object) {
    return object instanceof String
        || object instanceof Enum
        || ClassUtils.isPrimitiveWrapper(object.getClass());
  }
}
