package dev.firesteel.core.data.tables;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import scala.Tuple2;

/** Families of keys and values, each the image of the whole numbers. */
enum Data {
  LONGS(n -> n * 0x9E3779B97F4A7C15L),
  LONGS_WITH_ONE_HASH(n -> (long) n << 32 | n),
  INTEGERS(n -> n % 2 == 0 ? Integer.MIN_VALUE + n : n),
  DOUBLES(
      n ->
          n < 5
              ? List.of(Double.NaN, 0.0, -0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE).get(n)
              : (n % 2 == 0 ? n : -n) / 7.0),
  WORDS(n -> Integer.toString(n * 7919, 36)),
  STRINGS_WITH_ONE_HASH(
      n -> Integer.toBinaryString(n | 1 << 20).replace("0", "Aa").replace("1", "BB")),
  STRINGS_WITH_LONG_PREFIXES(n -> "https://example.org/" + "deep/".repeat(n % 7) + n / 7),
  ODD_STRINGS(
      n ->
          Integer.toString(n, 5)
              .substring(1)
              .replace('0', '\0')
              .replace('1', '\u00ff')
              .replace('2', '\ud83d')
              .replace('3', '\uffff')),
  PADDED_STRINGS(n -> "ab".repeat(n % 5) + "\0".repeat(n / 5 % 20) + (n % 3 == 0 ? "\u00e9" : "")),
  DECIMALS(n -> BigDecimal.valueOf(n / 2 * (n % 2 == 0 ? 1L : 10L), n % 2)),
  COMPARABLE_RECORDS_WITH_FEW_HASHES(Ticket::new),
  TUPLES(n -> new Tuple2<>(DayOfWeek.of(1 + n % 7), (long) n << 32 | n)),
  LISTS(n -> Arrays.asList(n % 3, null, "x" + n)),
  MIXED(
      n ->
          Arrays.<Object>asList(n / 5, (long) (n / 5), (double) (n / 5), "" + n / 5, null)
              .get(n % 5)),
  MOSTLY_LONGS(n -> n % 1000 == 999 ? (Object) n : (Object) (long) n);

  private final IntFunction<Object> image;

  record Ticket(int number) implements Comparable<Ticket>, Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Ticket that && that.number == number;
    }

    @Override
    public int hashCode() {
      return number % 3;
    }

    @Override
    public int compareTo(Ticket other) {
      return Integer.compare(number, other.number);
    }
  }

  Data(IntFunction<Object> image) {
    this.image = image;
  }

  Object of(int number) {
    return image.apply(number);
  }

  boolean isComparable() {
    return compareTo(TUPLES) < 0;
  }

  /** Pairs with these keys, some far more common than others. */
  List<Tuple2<Object, Object>> pairs(Data values, int count, Random random) {
    int distinct = 1 + random.nextInt(1 + count);
    List<Tuple2<Object, Object>> pairs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      pairs.add(new Tuple2<>(of(random.nextInt(1 + random.nextInt(distinct))), values.of(i)));
    }
    return pairs;
  }
}
