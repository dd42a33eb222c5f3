package dev.firesteel.common;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A key with its type, default and meaning. Declare it once, beside the code that reads it. */
public final class Setting<T> {
  private final String key;
  private final Grammar<T> grammar;
  private final T defaultValue;
  private final String defaultText;
  private final @Nullable Setting<T> fallback;
  private final String description;

  private Setting(
      String key,
      Grammar<T> grammar,
      T defaultValue,
      String defaultText,
      @Nullable Setting<T> fallback,
      String description) {
    this.key = key;
    this.grammar = grammar;
    this.defaultValue = defaultValue;
    this.defaultText = defaultText;
    this.fallback = fallback;
    this.description = description;
  }

  public static Setting<Integer> integer(String key, int defaultValue) {
    return of(key, new Grammar.WholeNumber(), Integer.toString(defaultValue));
  }

  public static Setting<Double> decimal(String key, double defaultValue) {
    return of(key, new Grammar.Decimal(), Double.toString(defaultValue));
  }

  public static Setting<Boolean> bool(String key, boolean defaultValue) {
    return of(key, new Grammar.Flag(), Boolean.toString(defaultValue));
  }

  public static Setting<String> string(String key, String defaultValue) {
    return of(key, new Grammar.Text(), defaultValue);
  }

  /** Items between commas, stripped of spaces; empty by default. */
  public static Setting<List<String>> list(String key) {
    return of(key, new Grammar.CommaList(), "");
  }

  /** A size in bytes. A number with no suffix counts in the unit {@code bare}. */
  public static Setting<Long> size(String key, String defaultText, ByteUnit bare) {
    return of(key, new Grammar.Size(bare), defaultText);
  }

  /** A number with no suffix counts in the unit {@code bare}. */
  public static Setting<Duration> duration(String key, String defaultText, TimeUnit bare) {
    return of(key, new Grammar.Time(bare), defaultText);
  }

  /** One of an enum's constants, in any letter case. */
  public static <E extends Enum<E>> Setting<E> choice(String key, E defaultValue) {
    Grammar<E> grammar = new Grammar.Choice<>(defaultValue.getDeclaringClass());
    return new Setting<>(key, grammar, defaultValue, defaultValue.name(), null, "");
  }

  public static Setting<Optional<String>> optionalString(String key) {
    return optional(key, new Grammar.Text());
  }

  public static Setting<Optional<Integer>> optionalInteger(String key) {
    return optional(key, new Grammar.WholeNumber());
  }

  private static <T> Setting<T> of(String key, Grammar<T> grammar, String defaultText) {
    return new Setting<>(key, grammar, grammar.parse(defaultText), defaultText, null, "");
  }

  private static <T> Setting<Optional<T>> optional(String key, Grammar<T> grammar) {
    return new Setting<>(key, new Grammar.Present<>(grammar), Optional.empty(), "", null, "");
  }

  /** Refuses smaller numbers. Sizes are compared in bytes, and durations in milliseconds. */
  public Setting<T> atLeast(long minimum) {
    Grammar<T> bounded = new Grammar.AtLeast<>(grammar, minimum);
    return new Setting<>(key, bounded, defaultValue, defaultText, fallback, description);
  }

  /** While this key is unset, takes the value of another setting in place of its own default. */
  public Setting<T> orElse(Setting<T> other) {
    return new Setting<>(key, grammar, defaultValue, other.key, other, description);
  }

  public Setting<T> describedAs(String text) {
    return new Setting<>(key, grammar, defaultValue, defaultText, fallback, text);
  }

  public String key() {
    return key;
  }

  public String description() {
    return description;
  }

  /** The default as a user would write it, the key that it falls back to, or "" if it has none. */
  public String defaultText() {
    return defaultText;
  }

  @Override
  public String toString() {
    return key;
  }

  T readFrom(Map<String, String> values) {
    String text = values.get(key);
    if (text == null) {
      return fallback == null ? defaultValue : fallback.readFrom(values);
    }
    try {
      return grammar.parse(text);
    } catch (IllegalArgumentException e) {
      String message = key + " cannot be '" + text + "'. Give " + grammar.expected() + ".";
      throw e instanceof NumberFormatException
          ? new NumberFormatException(message)
          : new IllegalArgumentException(message);
    }
  }
}
