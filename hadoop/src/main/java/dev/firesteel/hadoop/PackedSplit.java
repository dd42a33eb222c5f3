package dev.firesteel.hadoop;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * An InputSplit on its way to a task.
 *
 * @param file the path, if it is a split of one file
 * @param isEmptyFile other splits may have records even if they say that their length is 0
 */
record PackedSplit(
    String className,
    byte[] bytes,
    List<String> hosts,
    @Nullable String file,
    boolean isEmptyFile,
    ListedFiles.@Nullable Listed listed)
    implements Serializable {

  static PackedSplit of(Object split, String @Nullable [] locations) throws IOException {
    if (!(split instanceof Writable writable)) {
      throw new IOException(
          "The InputSplit "
              + split.getClass().getName()
              + " cannot be sent to a task. Make it implement Writable.");
    }
    String file = null;
    long length = -1;
    if (split instanceof FileSplit part) {
      file = String.valueOf(part.getPath());
      length = part.getLength();
    } else if (split instanceof org.apache.hadoop.mapred.FileSplit part) {
      file = String.valueOf(part.getPath());
      length = part.getLength();
    }
    return new PackedSplit(
        writable.getClass().getName(),
        WritableUtils.toByteArray(writable),
        HadoopFileSystem.realHosts(locations),
        file,
        length == 0,
        null);
  }

  PackedSplit listedAs(ListedFiles.Listed now) {
    return new PackedSplit(className, bytes, hosts, file, isEmptyFile, now);
  }

  Writable unpack(Configuration configuration) throws IOException, ClassNotFoundException {
    Class<? extends Writable> type =
        configuration.getClassByName(className).asSubclass(Writable.class);
    Writable split = ReflectionUtils.newInstance(type, configuration);
    DataInputBuffer in = new DataInputBuffer();
    in.reset(bytes, bytes.length);
    split.readFields(in);
    return split;
  }
}
