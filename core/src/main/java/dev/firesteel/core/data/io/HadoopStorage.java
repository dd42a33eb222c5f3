package dev.firesteel.core.data.io;

import dev.firesteel.common.Settings;
import java.util.Optional;
import java.util.function.Consumer;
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

  /** The user's short name, if that is a Kerberos principal or a proxy user. */
  Optional<String> user();

  /**
   * From now on the recipient gets what executors need to act as this user, whenever that changes.
   *
   * @param managed a token file of those tokens that the cluster manager renews, or empty
   */
  void shareTokens(byte[] managed, Consumer<byte[]> recipient);

  void stopSharingTokens();
}
