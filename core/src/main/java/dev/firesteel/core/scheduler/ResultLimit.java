package dev.firesteel.core.scheduler;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Sizes;

/** The most that one job's serialized results may add up to, on an executor and on the driver. */
public record ResultLimit(long bytes) {
  private static final Setting<Long> MAX_RESULT_SIZE =
      Setting.size("spark.driver.maxResultSize", "1g", ByteUnit.BYTE)
          .describedAs("The most that one job's serialized results may add up to; 0 for no limit.");

  public static ResultLimit of(Settings settings) {
    long bytes = settings.get(MAX_RESULT_SIZE);
    return new ResultLimit(bytes == 0 ? Long.MAX_VALUE : bytes);
  }

  /** The message for results that add up to {@code total}, past the limit. */
  public String exceededBy(long total) {
    return "The job's serialized results ("
        + Sizes.format(total)
        + " so far) are bigger than spark.driver.maxResultSize ("
        + Sizes.format(bytes)
        + "). Bring less to the driver, save the records to files, or raise the setting.";
  }
}
