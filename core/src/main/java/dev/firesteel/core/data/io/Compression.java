package dev.firesteel.core.data.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The codecs that need no Hadoop. A file's suffix selects one. */
public enum Compression implements FileCodec {
  NONE(""),
  GZIP(".gz"),
  BZIP2(".bz2");

  private static final String HADOOP_CODECS = "org.apache.hadoop.io.compress.";

  /** Only Hadoop's codecs decode these. Reading them as they are would give garbage. */
  private static final List<String> HADOOP_SUFFIXES =
      List.of(".deflate", ".lz4", ".lzo", ".lzo_deflate", ".snappy", ".xz", ".zst");

  private final String suffix;

  Compression(String suffix) {
    this.suffix = suffix;
  }

  /** Whether a file can be read from the middle. */
  public static boolean canCut(InputFile file) {
    return of(file) == NONE;
  }

  /** Lines need no offset in the content, so a reader can also start at a block of bzip2. */
  public static boolean canCutLines(InputFile file) {
    return of(file) == NONE || of(file) == BZIP2;
  }

  static Compression bySuffix(InputFile file) {
    String path = file.path().toLowerCase(Locale.ROOT);
    if (path.endsWith(GZIP.suffix)) {
      return GZIP;
    }
    return path.endsWith(BZIP2.suffix) ? BZIP2 : NONE;
  }

  static boolean needsHadoop(InputFile file) {
    int dot = Math.max(0, file.path().lastIndexOf('.'));
    return HADOOP_SUFFIXES.contains(file.path().substring(dot).toLowerCase(Locale.ROOT));
  }

  /** Matches by name, since Hadoop's codecs cannot run without Hadoop. */
  static @Nullable Compression ofHadoopCodec(String className) {
    return switch (className) {
      case HADOOP_CODECS + "GzipCodec" -> GZIP;
      case HADOOP_CODECS + "BZip2Codec" -> BZIP2;
      default -> null;
    };
  }

  /** Reads the content from a split's start to the file's end. */
  static InputStream open(FileSplit split) throws IOException {
    boolean isCut = split.start() > 0 || split.end() < split.file().size();
    return isCut && of(split.file()) == BZIP2
        ? new Bzip2Blocks(split)
        : open(split.file(), split.start());
  }

  /** Reads a file's content, from an offset that must be 0 if the file is compressed. */
  static InputStream open(InputFile file, long offset) throws IOException {
    FileCodec codec = of(file);
    InputStream stored = file.open(offset);
    return codec == NONE || file.size() == 0 ? stored : Archives.reader(codec, file.path(), stored);
  }

  @Override
  public String suffix() {
    return suffix;
  }

  @Override
  public OutputStream compress(OutputStream sink) throws IOException {
    return this == NONE ? sink : Archives.writer(this, sink);
  }

  @Override
  public InputStream decompress(InputStream stored) throws IOException {
    return this == NONE ? stored : Archives.decoder(this, stored);
  }

  private static FileCodec of(InputFile file) {
    if (file.hadoopCodec() != null) {
      return file.hadoopCodec();
    }
    if (needsHadoop(file)) {
      throw new IllegalArgumentException(
          "Cannot read "
              + file.path()
              + ": no codec is installed for its compression. Add one, and name its class in"
              + " spark.hadoop.io.compression.codecs.");
    }
    return bySuffix(file);
  }
}
