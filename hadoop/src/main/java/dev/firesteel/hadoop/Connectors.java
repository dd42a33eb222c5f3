package dev.firesteel.hadoop;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** Says which artifact brings the file system of a scheme. */
final class Connectors {
  private Connectors() {}

  /** Throws an {@code IllegalArgumentException} unless the path's file system can be loaded. */
  static void require(Path path, Configuration configuration) {
    String scheme = path.toUri().getScheme();
    try {
      if (scheme != null) {
        // Linking shows a connector that lacks its own dependencies.
        var unused = FileSystem.getFileSystemClass(scheme, configuration).getConstructors();
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      throw new IllegalArgumentException(
          "Hadoop has no file system for a '"
              + scheme
              + ":' path"
              + (e instanceof UnsupportedFileSystemException ? "" : " (" + e.getMessage() + ")")
              + ". "
              + cureFor(String.valueOf(scheme)),
          e);
    }
  }

  private static String cureFor(String scheme) {
    return switch (scheme.toLowerCase(Locale.ROOT)) {
      case "s3a" -> add("org.apache.hadoop:hadoop-aws");
      case "s3", "s3n" -> "Write 's3a:' instead. " + cureFor("s3a");
      case "abfs", "abfss" -> add("org.apache.hadoop:hadoop-azure");
      case "wasb", "wasbs" -> "Write 'abfs:' instead. " + cureFor("abfs");
      case "adl" -> add("org.apache.hadoop:hadoop-azure-datalake");
      case "gs" -> add("org.apache.hadoop:hadoop-gcp");
      case "oss" -> add("org.apache.hadoop:hadoop-aliyun");
      case "cosn" -> add("org.apache.hadoop:hadoop-cos");
      case "obs" -> add("org.apache.hadoop:hadoop-huaweicloud");
      case "ofs", "o3fs" -> add("org.apache.ozone:ozone-filesystem-hadoop3");
      default -> "Check the spelling, or add the connector's jars to the driver and the executors.";
    };
  }

  private static String add(String artifact) {
    return "Add the connector "
        + artifact
        + ", with its dependencies, to the driver and the executors.";
  }
}
