package dev.firesteel.common;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** How the text of a setting becomes a value. Classes, because linking lambdas slows start-up. */
interface Grammar<T> {
  /** Throws {@link IllegalArgumentException} for text that is not {@link #expected}. */
  T parse(String text);

  /** Completes the sentence "Give ...". */
  String expected();

  record WholeNumber() implements Grammar<Integer> {
    @Override
    public Integer parse(String text) {
      return Integer.valueOf(text.strip());
    }

    @Override
    public String expected() {
      return "a whole number up to " + Integer.MAX_VALUE;
    }
  }

  record Decimal() implements Grammar<Double> {
    @Override
    public Double parse(String text) {
      double value = Double.parseDouble(text);
      if (!Double.isFinite(value)) {
        throw new NumberFormatException();
      }
      return value;
    }

    @Override
    public String expected() {
      return "a number such as 0.5";
    }
  }

  record Flag() implements Grammar<Boolean> {
    @Override
    public Boolean parse(String text) {
      boolean value = Boolean.parseBoolean(text.strip());
      if (!value && !text.strip().equalsIgnoreCase("false")) {
        throw new IllegalArgumentException();
      }
      return value;
    }

    @Override
    public String expected() {
      return "true or false";
    }
  }

  record Text() implements Grammar<String> {
    @Override
    public String parse(String text) {
      return text;
    }

    @Override
    public String expected() {
      return "any text";
    }
  }

  record CommaList() implements Grammar<List<String>> {
    @Override
    public List<String> parse(String text) {
      List<String> items = new ArrayList<>();
      for (String item : text.split(",")) {
        if (!item.isBlank()) {
          items.add(item.strip());
        }
      }
      return List.copyOf(items);
    }

    @Override
    public String expected() {
      return "a list with commas between its items";
    }
  }

  record Size(ByteUnit bare) implements Grammar<Long> {
    @Override
    public Long parse(String text) {
      return Sizes.parse(text, bare);
    }

    @Override
    public String expected() {
      return Sizes.GRAMMAR;
    }
  }

  record Time(TimeUnit bare) implements Grammar<Duration> {
    @Override
    public Duration parse(String text) {
      return Durations.parse(text, bare);
    }

    @Override
    public String expected() {
      return Durations.GRAMMAR;
    }
  }

  record Choice<E extends Enum<E>>(Class<E> type) implements Grammar<E> {
    @Override
    public E parse(String text) {
      for (E constant : type.getEnumConstants()) {
        if (constant.name().equalsIgnoreCase(text.strip())) {
          return constant;
        }
      }
      throw new IllegalArgumentException();
    }

    @Override
    public String expected() {
      return "one of " + Arrays.toString(type.getEnumConstants());
    }
  }

  record Present<T>(Grammar<T> value) implements Grammar<Optional<T>> {
    @Override
    public Optional<T> parse(String text) {
      return Optional.of(value.parse(text));
    }

    @Override
    public String expected() {
      return value.expected();
    }
  }

  record AtLeast<T>(Grammar<T> value, long minimum) implements Grammar<T> {
    @Override
    public T parse(String text) {
      T parsed = value.parse(text);
      if (magnitude(parsed) < minimum) {
        throw new IllegalArgumentException();
      }
      return parsed;
    }

    @Override
    public String expected() {
      String unit = value instanceof Time ? "ms" : value instanceof Size ? "b" : "";
      return value.expected() + ", and at least " + minimum + unit;
    }

    private static double magnitude(Object parsed) {
      if (parsed instanceof Optional<?> optional) {
        return magnitude(optional.orElseThrow());
      }
      return parsed instanceof Duration time ? time.toMillis() : ((Number) parsed).doubleValue();
    }
  }
}
