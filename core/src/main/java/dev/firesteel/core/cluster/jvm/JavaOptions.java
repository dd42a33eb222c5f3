package dev.firesteel.core.cluster.jvm;

import java.util.ArrayList;
import java.util.List;

/** Reads a setting such as {@code spark.executor.extraJavaOptions}. */
public final class JavaOptions {
  private static final char NO_QUOTE = 0;

  private JavaOptions() {}

  /**
   * Splits at white space. Quotes and backslashes work as in a shell, but nothing is expanded.
   *
   * @throws IllegalArgumentException if a quote is left open
   */
  public static List<String> split(String text) {
    List<String> options = new ArrayList<>();
    StringBuilder option = new StringBuilder();
    char quote = NO_QUOTE;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '\\' && quote != '\'' && i + 1 < text.length()) {
        option.append(text.charAt(++i));
      } else if (quote == NO_QUOTE && (next == '"' || next == '\'')) {
        quote = next;
      } else if (quote != NO_QUOTE && next == quote) {
        quote = NO_QUOTE;
      } else if (quote == NO_QUOTE && Character.isWhitespace(next)) {
        finish(option, options);
      } else {
        option.append(next);
      }
    }
    if (quote != NO_QUOTE) {
      throw new IllegalArgumentException(
          "A "
              + quote
              + " in the Java options is never closed. Close it, or put a backslash before it.");
    }
    finish(option, options);
    return options;
  }

  private static void finish(StringBuilder option, List<String> options) {
    if (!option.isEmpty()) {
      options.add(option.toString());
      option.setLength(0);
    }
  }
}
