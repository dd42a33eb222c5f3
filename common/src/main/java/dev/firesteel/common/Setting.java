package dev.firesteel.common;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A key with its type, default and meaning. Declare it once, beside the code that reads it. */
@Public
public final class Setting<T> {
  private final String key;
  private final List<String> alternateKeys;
  private final Grammar<T> grammar;
  private final T defaultValue;
  private final String defaultText;
  private final @Nullable Setting<T> fallback;
  private final String description;

  private Setting(
      String key,
      List<String> alternateKeys,
      Grammar<T> grammar,
      T defaultValue,
      String defaultText,
      @Nullable Setting<T> fallback,
      String description) {
    this.key = key;
    this.alternateKeys = alternateKeys;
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
    return new Setting<>(key, List.of(), grammar, defaultValue, defaultValue.name(), null, "");
  }

  public static Setting<Optional<String>> optionalString(String key) {
    return optional(key, new Grammar.Text());
  }

  public static Setting<Optional<Integer>> optionalInteger(String key) {
    return optional(key, new Grammar.WholeNumber());
  }

  private static <T> Setting<T> of(String key, Grammar<T> grammar, String defaultText) {
    return new Setting<>(
        key, List.of(), grammar, grammar.parse(defaultText), defaultText, null, "");
  }

  private static <T> Setting<Optional<T>> optional(String key, Grammar<T> grammar) {
    return new Setting<>(
        key, List.of(), new Grammar.Present<>(grammar), Optional.empty(), "", null, "");
  }

  /** Refuses smaller numbers. Sizes are compared in bytes, and durations in milliseconds. */
  public Setting<T> atLeast(long minimum) {
    Grammar<T> bounded = new Grammar.AtLeast<>(grammar, minimum);
    return new Setting<>(
        key, alternateKeys, bounded, defaultValue, defaultText, fallback, description);
  }

  /** While this key is unset, takes the value of another setting in place of its own default. */
  public Setting<T> orElse(Setting<T> other) {
    return new Setting<>(key, alternateKeys, grammar, defaultValue, other.key, other, description);
  }

  /** Other names that Spark takes for this key. The key wins, and then the first of these. */
  public Setting<T> alsoNamed(String... keys) {
    return new Setting<>(
        key, List.of(keys), grammar, defaultValue, defaultText, fallback, description);
  }

  public Setting<T> describedAs(String text) {
    return new Setting<>(key, alternateKeys, grammar, defaultValue, defaultText, fallback, text);
  }

  public String key() {
    return key;
  }

  public List<String> alternateKeys() {
    return alternateKeys;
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

  /** The name under which it is set, or its key if it is not. */
  String keyIn(Map<String, String> values) {
    if (!values.containsKey(key)) {
      for (String alternate : alternateKeys) {
        if (values.containsKey(alternate)) {
          return alternate;
        }
      }
    }
    return key;
  }

  T readFrom(Map<String, String> values) {
    String given = keyIn(values);
    String text = values.get(given);
    if (text == null) {
      return fallback == null ? defaultValue : fallback.readFrom(values);
    }
    try {
      return grammar.parse(text);
    } catch (IllegalArgumentException e) {
      String message = given + " cannot be '" + text + "'. Give " + grammar.expected() + ".";
      throw e instanceof NumberFormatException
          ? new NumberFormatException(message)
          : new IllegalArgumentException(message);
    }
  }
}
