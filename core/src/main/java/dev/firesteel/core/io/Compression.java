package dev.firesteel.core.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;

/** How a file is compressed, which its suffix says. A compressed file is read by one task. */
public enum Compression {
  NONE(""),
  GZIP(".gz"),
  BZIP2(".bz2");

  private static final String HADOOP_CODECS = "org.apache.hadoop.io.compress.";

  /** Hadoop decodes these too. Reading them as they are would give garbage. */
  private static final List<String> UNSUPPORTED = List.of(".deflate", ".lz4", ".snappy", ".zst");

  private final String suffix;

  Compression(String suffix) {
    this.suffix = suffix;
  }

  /** Whether a file can be read from the middle. */
  public static boolean canCut(InputFile file) {
    return of(file) == NONE;
  }

  static Compression of(InputFile file) {
    String path = file.path().toLowerCase(Locale.ROOT);
    for (String suffix : UNSUPPORTED) {
      if (path.endsWith(suffix)) {
        throw new IllegalArgumentException(
            "Cannot read "
                + file.path()
                + ": "
                + suffix
                + " compression is not supported. Decompress it, or use gzip or bzip2.");
      }
    }
    if (path.endsWith(GZIP.suffix)) {
      return GZIP;
    }
    return path.endsWith(BZIP2.suffix) ? BZIP2 : NONE;
  }

  /** Matches by name, since Hadoop's codecs cannot run without Hadoop. */
  public static Compression ofHadoopCodec(String className) {
    return switch (className) {
      case HADOOP_CODECS + "GzipCodec" -> GZIP;
      case HADOOP_CODECS + "BZip2Codec" -> BZIP2;
      default ->
          throw new IllegalArgumentException(
              "The codec "
                  + className
                  + " is not supported. Use GzipCodec or BZip2Codec of "
                  + "org.apache.hadoop.io.compress.");
    };
  }

  /** Reads a file's content, from an offset that must be 0 if the file is compressed. */
  static InputStream open(InputFile file, long offset) throws IOException {
    Compression compression = of(file);
    InputStream stored = file.open(offset);
    return compression == NONE || file.size() == 0
        ? stored
        : Archives.reader(compression, file.path(), stored);
  }

  public String suffix() {
    return suffix;
  }

  /** Closing the result ends the archive and closes the sink. */
  public OutputStream compress(OutputStream sink) throws IOException {
    return this == NONE ? sink : Archives.writer(this, sink);
  }
}
