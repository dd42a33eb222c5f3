package dev.firesteel.core.data.compression;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Weighs what a link or a disk calls for against the settings, and compresses. Thread-safe. */
public final class Compressor {
  static final Setting<String> CODEC =
      Setting.string("spark.io.compression.codec", "auto")
          .describedAs(
              "The codec for map output, spills, cached partitions, broadcasts and results: `lz4`, `zstd`, or `auto` for zstd on very slow links and lz4 elsewhere. `snappy` and `lzf` mean `lz4`.");
  static final Setting<Integer> ZSTD_LEVEL =
      Setting.integer("spark.io.compression.zstd.level", 1)
          .describedAs("A higher level makes zstd's output smaller, and takes longer.");

  public static final int DID_NOT_SHRINK = -1;

  /** Fewer bytes than this fit in one packet as they are. */
  public static final int SMALLEST_PIECE = 1 << 10;

  private final Payload.Switch[] switches = new Payload.Switch[Payload.values().length];
  private final @Nullable ByteCodec named;
  private final int zstdLevel;

  public Compressor(Settings settings) {
    for (Payload payload : Payload.values()) {
      switches[payload.ordinal()] = payload.switchIn(settings);
    }
    named = codecNamed(settings.get(CODEC));
    zstdLevel = settings.get(ZSTD_LEVEL);
  }

  // Nobody else reads these bytes, so one quick codec can stand for Spark's three.
  private static @Nullable ByteCodec codecNamed(String name) {
    String shortName =
        name.strip()
            .replace("org.apache.spark.io.", "")
            .replace("CompressionCodec", "")
            .toLowerCase(Locale.ROOT);
    return switch (shortName) {
      case "auto" -> null;
      case "lz4", "lzf", "snappy" -> ByteCodec.LZ4;
      case "zstd" -> ByteCodec.ZSTD;
      default ->
          throw new IllegalArgumentException(
              CODEC.key() + " cannot be '" + name + "'. Give auto, lz4, zstd, snappy or lzf.");
    };
  }

  /** What to ask of a sender whose link has this pace. */
  public ByteCodec wantedAt(Pace pace) {
    if (!pace.isSlow()) {
      return ByteCodec.NONE;
    }
    boolean zstdPays = named == null && pace.isVerySlow() && ZstdPieces.IS_AT_HAND;
    return zstdPays ? ByteCodec.ZSTD : ByteCodec.LZ4;
  }

  /** The codec for bytes whose link or disk calls for {@code wanted}. */
  public ByteCodec choose(Payload payload, ByteCodec wanted) {
    Payload.Switch asked = switches[payload.ordinal()];
    if (asked == Payload.Switch.FALSE
        || (asked == Payload.Switch.AUTO && wanted == ByteCodec.NONE)) {
      return ByteCodec.NONE;
    }
    if (named != null) {
      return named;
    }
    return wanted == ByteCodec.ZSTD && ZstdPieces.IS_AT_HAND ? ByteCodec.ZSTD : ByteCodec.LZ4;
  }

  /** The most that a piece may take once compressed. A smaller gain is not worth decoding. */
  static int roomFor(int plainLength) {
    return plainLength - plainLength / 8;
  }

  /**
   * Writes at most {@link #roomFor} bytes.
   *
   * @return their number, or {@link #DID_NOT_SHRINK}
   */
  public int compress(ByteCodec codec, byte[] plain, int offset, int length, byte[] into, int at) {
    int room = roomFor(length);
    return switch (codec) {
      case NONE -> DID_NOT_SHRINK;
      case LZ4 -> Lz4Pieces.compress(plain, offset, length, into, at, room);
      case ZSTD -> ZstdPieces.compress(plain, offset, length, into, at, room, zstdLevel);
    };
  }
}
