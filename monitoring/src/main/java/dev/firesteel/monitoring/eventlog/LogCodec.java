package dev.firesteel.monitoring.eventlog;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.LZFOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.lang3.EnumUtils;
import org.xerial.snappy.SnappyInputStream;
import org.xerial.snappy.SnappyOutputStream;

/**
 * How Spark compresses event logs. Each codec reads streams that were written one after another.
 */
enum LogCodec {
  LZ4,
  LZF,
  SNAPPY,
  ZSTD;

  private static final int LZ4_BLOCK_BYTES = 32 << 10;
  private static final int LZ4_CHECKSUM_SEED = 0x9747b28c;

  /** By Spark's short name for it, or by the name of Spark's class. */
  static Optional<LogCodec> named(String name) {
    String shortName =
        name.strip().replaceFirst("org\\.apache\\.spark\\.io\\.(\\w+)CompressionCodec", "$1");
    return Optional.ofNullable(EnumUtils.getEnumIgnoreCase(LogCodec.class, shortName));
  }

  String suffix() {
    return "." + name().toLowerCase(Locale.ROOT);
  }

  OutputStream compress(OutputStream out) throws IOException {
    return switch (this) {
      // Records of runs are written this way by default, so it loads no native code.
      case LZ4 ->
          new LZ4BlockOutputStream(
              out,
              LZ4_BLOCK_BYTES,
              LZ4Factory.safeInstance().fastCompressor(),
              XXHashFactory.safeInstance().newStreamingHash32(LZ4_CHECKSUM_SEED).asChecksum(),
              false);
      case LZF -> new LZFOutputStream(out);
      case SNAPPY -> new SnappyOutputStream(out);
      case ZSTD -> new ZstdOutputStream(out, 1);
    };
  }

  InputStream decompress(InputStream in) throws IOException {
    return switch (this) {
      case LZ4 -> LZ4BlockInputStream.newBuilder().withStopOnEmptyBlock(false).build(in);
      case LZF -> new LZFInputStream(in);
      case SNAPPY -> new SnappyInputStream(in);
      case ZSTD -> new ZstdInputStream(in);
    };
  }
}
