package dev.firesteel.core.data.io;

import dev.firesteel.common.Settings;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Hadoop's file systems and codecs for one context, as the bridge module gives them. */
public interface HadoopStorage {
  /** Found through a {@code ServiceLoader}. */
  interface Provider {
    HadoopStorage open(Settings settings, ClassLoader userClasses);
  }

  /** Always the same object. What the other methods return has a copy of it as it was then. */
  Configuration configuration();

  /** A value of the configuration, for callers that must not link against Hadoop. */
  Optional<String> property(String key);

  /** The file system of a path with a scheme. */
  FileSystem fileSystem(String path);

  /** The codec that a file's suffix selects. */
  Optional<FileCodec> codecOfFile(String path);

  FileCodec codecNamed(String className);
}
