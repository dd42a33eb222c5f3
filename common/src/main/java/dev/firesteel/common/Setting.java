package dev.firesteel.common;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A key with its type, default and meaning. Declare it once, beside the code that reads it. */
@Public
public final class Setting<T> {
  /**
   * @param read throws {@link IllegalArgumentException} for text that is not as expected
   * @param expected completes the sentence "Give ..."
   * @param unit that of a minimum
   */
  private record Parser<T>(Function<String, T> read, String expected, String unit) {}

  private static final Parser<String> TEXT = new Parser<>(text -> text, "any text", "");
  private static final Parser<Integer> INTEGER =
      new Parser<>(
          text -> Integer.valueOf(text.strip()), "a whole number up to " + Integer.MAX_VALUE, "");

  private final String key;
  private final List<String> alternateKeys;
  private final Parser<T> parser;
  private final T defaultValue;
  private final String defaultText;
  private final @Nullable Setting<T> fallback;
  private final String description;

  private Setting(
      String key,
      List<String> alternateKeys,
      Parser<T> parser,
      T defaultValue,
      String defaultText,
      @Nullable Setting<T> fallback,
      String description) {
    this.key = key;
    this.alternateKeys = alternateKeys;
    this.parser = parser;
    this.defaultValue = defaultValue;
    this.defaultText = defaultText;
    this.fallback = fallback;
    this.description = description;
  }

  public static Setting<Integer> integer(String key, int defaultValue) {
    return of(key, INTEGER, Integer.toString(defaultValue));
  }

  public static Setting<Double> decimal(String key, double defaultValue) {
    return of(
        key,
        new Parser<>(Setting::finite, "a number such as 0.5", ""),
        Double.toString(defaultValue));
  }

  public static Setting<Boolean> bool(String key, boolean defaultValue) {
    return of(
        key, new Parser<>(Setting::flag, "true or false", ""), Boolean.toString(defaultValue));
  }

  public static Setting<String> string(String key, String defaultValue) {
    return of(key, TEXT, defaultValue);
  }

  /** Items between commas, stripped of spaces; empty by default. */
  public static Setting<List<String>> list(String key) {
    return of(key, new Parser<>(Setting::items, "a list with commas between its items", ""), "");
  }

  /** A size in bytes. A number with no suffix counts in the unit {@code bare}. */
  public static Setting<Long> size(String key, String defaultText, ByteUnit bare) {
    return of(key, new Parser<>(text -> Sizes.parse(text, bare), Sizes.GRAMMAR, "b"), defaultText);
  }

  /** A number with no suffix counts in the unit {@code bare}. */
  public static Setting<Duration> duration(String key, String defaultText, TimeUnit bare) {
    return of(
        key,
        new Parser<>(text -> Durations.parse(text, bare), Durations.GRAMMAR, "ms"),
        defaultText);
  }

  /** One of an enum's constants, in any letter case. */
  public static <E extends Enum<E>> Setting<E> choice(String key, E defaultValue) {
    E[] all = defaultValue.getDeclaringClass().getEnumConstants();
    Parser<E> parser = new Parser<>(text -> named(text, all), "one of " + Arrays.toString(all), "");
    return new Setting<>(key, List.of(), parser, defaultValue, defaultValue.name(), null, "");
  }

  public static Setting<Optional<String>> optionalString(String key) {
    return optional(key, TEXT);
  }

  public static Setting<Optional<Integer>> optionalInteger(String key) {
    return optional(key, INTEGER);
  }

  private static <T> Setting<T> of(String key, Parser<T> parser, String defaultText) {
    return new Setting<>(
        key, List.of(), parser, parser.read.apply(defaultText), defaultText, null, "");
  }

  private static <T> Setting<Optional<T>> optional(String key, Parser<T> parser) {
    Parser<Optional<T>> present =
        new Parser<>(text -> Optional.of(parser.read.apply(text)), parser.expected, parser.unit);
    return new Setting<>(key, List.of(), present, Optional.empty(), "", null, "");
  }

  /** Refuses smaller numbers. Sizes are compared in bytes, and durations in milliseconds. */
  public Setting<T> atLeast(long minimum) {
    Parser<T> bounded =
        new Parser<>(
            text -> notBelow(minimum, parser.read.apply(text)),
            parser.expected + ", and at least " + minimum + parser.unit,
            parser.unit);
    return new Setting<>(
        key, alternateKeys, bounded, defaultValue, defaultText, fallback, description);
  }

  /** While this key is unset, takes the value of another setting in place of its own default. */
  public Setting<T> orElse(Setting<T> other) {
    return new Setting<>(key, alternateKeys, parser, defaultValue, other.key, other, description);
  }

  /** Other names that Spark takes for this key. The key wins, and then the first of these. */
  public Setting<T> alsoNamed(String... keys) {
    return new Setting<>(
        key, List.of(keys), parser, defaultValue, defaultText, fallback, description);
  }

  public Setting<T> describedAs(String text) {
    return new Setting<>(key, alternateKeys, parser, defaultValue, defaultText, fallback, text);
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
      return parser.read.apply(text);
    } catch (IllegalArgumentException e) {
      String message = given + " cannot be '" + text + "'. Give " + parser.expected + ".";
      throw e instanceof NumberFormatException
          ? new NumberFormatException(message)
          : new IllegalArgumentException(message);
    }
  }

  private static Double finite(String text) {
    double value = Double.parseDouble(text);
    require(Double.isFinite(value));
    return value;
  }

  private static Boolean flag(String text) {
    boolean value = Boolean.parseBoolean(text.strip());
    require(value || text.strip().equalsIgnoreCase("false"));
    return value;
  }

  private static List<String> items(String text) {
    List<String> items = new ArrayList<>();
    for (String item : text.split(",")) {
      if (!item.isBlank()) {
        items.add(item.strip());
      }
    }
    return List.copyOf(items);
  }

  private static <E extends Enum<E>> E named(String text, E[] constants) {
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(text.strip())) {
        return constant;
      }
    }
    throw new IllegalArgumentException();
  }

  private static <T> T notBelow(long minimum, T value) {
    Object bare = value instanceof Optional<?> optional ? optional.orElseThrow() : value;
    require(
        (bare instanceof Duration time ? time.toMillis() : ((Number) bare).doubleValue())
            >= minimum);
    return value;
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException();
    }
  }
}
