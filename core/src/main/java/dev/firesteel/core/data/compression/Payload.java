package dev.firesteel.core.data.compression;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;

/** What some bytes are, as far as Spark's settings for compression tell them apart. */
public enum Payload {
  MAP_OUTPUT,
  SPILL,
  CACHED,
  BROADCAST,
  /** Results, code, and shipped files. */
  OTHER;

  /** Spark's two values, and the default. */
  enum Switch {
    AUTO,
    TRUE,
    FALSE
  }

  static final Setting<Switch> COMPRESS_MAP_OUTPUT =
      Setting.choice("spark.shuffle.compress", Switch.AUTO)
          .describedAs(
              "Whether map output is compressed on links and disks: `true`, `false`, or `auto` for where that saves time.");
  static final Setting<Switch> COMPRESS_SPILLS =
      Setting.choice("spark.shuffle.spill.compress", Switch.AUTO)
          .describedAs("As `spark.shuffle.compress`, for what tables, sorts and joins spill.");
  static final Setting<Switch> COMPRESS_CACHED =
      Setting.choice("spark.rdd.compress", Switch.AUTO)
          .describedAs(
              "As `spark.shuffle.compress`, for cached partitions. Those in memory are never compressed.");
  static final Setting<Switch> COMPRESS_BROADCASTS =
      Setting.choice("spark.broadcast.compress", Switch.AUTO)
          .describedAs("As `spark.shuffle.compress`, for broadcasts.");

  Switch switchIn(Settings settings) {
    return switch (this) {
      case MAP_OUTPUT -> settings.get(COMPRESS_MAP_OUTPUT);
      case SPILL -> settings.get(COMPRESS_SPILLS);
      case CACHED -> settings.get(COMPRESS_CACHED);
      case BROADCAST -> settings.get(COMPRESS_BROADCASTS);
      case OTHER -> Switch.AUTO;
    };
  }

  /** Whether its files are kept for longer than an operating system puts off writing them. */
  public boolean isLasting() {
    return this == CACHED || this == BROADCAST;
  }
}
