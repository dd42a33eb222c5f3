package dev.firesteel.common;

import java.util.Locale;

/** A whole number and the lower-case suffix after it, as in {@code 64k} or {@code 10s}. */
record Quantity(long amount, String suffix) {
  static Quantity parse(String text) {
    String clean = text.strip().toLowerCase(Locale.ROOT);
    int end = clean.length();
    while (end > 0 && Character.isLetter(clean.charAt(end - 1))) {
      end--;
    }
    return new Quantity(Long.parseLong(clean.substring(0, end)), clean.substring(end));
  }
}
