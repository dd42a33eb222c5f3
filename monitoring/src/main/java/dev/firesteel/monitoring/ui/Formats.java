package dev.firesteel.monitoring.ui;

import dev.firesteel.common.LogTail;
import dev.firesteel.common.Sizes;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Numbers, times and long text as people read them. */
public final class Formats {
  private static final int HEADLINE_LENGTH = 300;
  private static final int LONGEST_UNWRAPPED = 24;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  private Formats() {}

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String bytes(long bytes) {
    return bytes < 1024 ? bytes + " B" : Sizes.format(bytes);
  }

  public static String mebibytes(long mebibytes) {
    return bytes(mebibytes << 20);
  }

  public static String duration(long millis) {
    if (millis < 1000) {
      return millis + " ms";
    }
    long seconds = millis / 1000;
    if (seconds < 60) {
      return seconds + "." + millis % 1000 / 100 + " s";
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds % 3600 / 60 + " min";
  }

  /** In this process's zone. Empty for 0, which stands for a time that has not come. */
  public static String time(long epochMillis) {
    return epochMillis == 0 ? "" : TIME.format(Instant.ofEpochMilli(epochMillis));
  }

  public static long percent(long part, long whole) {
    return whole <= 0 ? 0 : Math.min(100, 100 * part / whole);
  }

  /** The start of the first line. */
  public static String headline(String text) {
    return StringUtils.abbreviate(
        LogTail.removeFrom(text).lines().findFirst().orElse(""), HEADLINE_LENGTH);
  }

  /** Custom resources, such as {@code gpu: 0, 1}. */
  public static String addresses(Map<String, List<String>> resources) {
    StringJoiner text = new StringJoiner("; ");
    new TreeMap<>(resources)
        .forEach((name, addresses) -> text.add(name + ": " + String.join(", ", addresses)));
    return text.toString();
  }

  /** Such text may wrap in a table, and is cut after a few lines. */
  static boolean isLengthy(String text) {
    return text.length() > LONGEST_UNWRAPPED;
  }

  static String slug(String title) {
    return title.toLowerCase(Locale.ROOT).replace(' ', '-');
  }
}
