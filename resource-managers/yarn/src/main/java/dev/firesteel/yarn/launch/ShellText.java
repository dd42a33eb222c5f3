package dev.firesteel.yarn.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/**
 * Keeps text as text in a NodeManager's launch script. The NodeManager replaces its own markers,
 * such as {@code <LOG_DIR>} and double braces, and pastes the result between double quotes without
 * escaping anything. So whatever is not plain is written as bash's hexadecimal escapes.
 */
final class ShellText {
  private static final String PLAIN_MARKS = "_-+=.,:/@%";

  private ShellText() {}

  /** One word of {@code bash -c "..."}, which two shells read in turn. */
  static String word(String text) {
    String escaped = escape(text);
    return escaped.equals(text) && !text.isEmpty() ? text : "\\$'" + escaped + "'";
  }

  /** The value in {@code export NAME="..."}. */
  static String value(String text) {
    String escaped = escape(text);
    return escaped.equals(text) ? text : "\"$'" + escaped + "'\"";
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (byte next : text.getBytes(UTF_8)) {
      if (next > 0 && (Character.isLetterOrDigit(next) || PLAIN_MARKS.indexOf(next) >= 0)) {
        escaped.append((char) next);
      } else {
        escaped.append("\\x").append(HexFormat.of().toHexDigits(next));
      }
    }
    return escaped.toString();
  }
}
