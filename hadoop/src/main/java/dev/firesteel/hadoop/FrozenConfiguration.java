package dev.firesteel.hadoop;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * A configuration's values at one moment, which travel to tasks. It holds Hadoop's defaults too, so
 * that an executor parses no XML and needs no site files. It never prints a value.
 */
final class FrozenConfiguration implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] packed;

  /** Null in a task, whose thread has the user's classes. */
  private final transient @Nullable ClassLoader classes;

  private transient @Nullable Configuration shared;

  FrozenConfiguration(Configuration configuration) {
    this(valuesOf(configuration), configuration.getClassLoader());
  }

  FrozenConfiguration(Map<String, String> values, ClassLoader classes) {
    this.classes = classes;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
      out.writeInt(values.size());
      for (Map.Entry<String, String> entry : values.entrySet()) {
        Text.writeString(out, entry.getKey());
        Text.writeString(out, entry.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    packed = bytes.toByteArray();
  }

  /** Variables such as {@code ${user.name}} stay as they are, for each process to fill in. */
  static Map<String, String> valuesOf(Configuration configuration) {
    // Asking for an old key hands its value to the new one, if it was set before Hadoop knew that.
    configuration.forEach(
        entry -> {
          if (Configuration.isDeprecated(entry.getKey())) {
            configuration.getRaw(entry.getKey());
          }
        });
    Map<String, String> values = new HashMap<>();
    configuration.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    return values;
  }

  /** A copy that the caller may change. */
  JobConf thaw() {
    return fill(new JobConf(false));
  }

  /** A copy that nobody may change. */
  synchronized Configuration shared() {
    if (shared == null) {
      shared = fill(new Configuration(false));
      // Hadoop's shutdown hook would close it while ours still finishes the event log.
      shared.setBoolean("fs.automatic.close", false);
    }
    return shared;
  }

  private <C extends Configuration> C fill(C configuration) {
    if (classes != null) {
      configuration.setClassLoader(classes);
    }
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(packed))))) {
      for (int left = in.readInt(); left > 0; left--) {
        configuration.set(Text.readString(in), Text.readString(in));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return configuration;
  }
}
