package dev.firesteel.core.data.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class FingerprinterTest {
  private record Row(String name, double[] weights, Map<TimeUnit, Integer> counts)
      implements Serializable {}

  /** Not serializable, and none of its methods may be called. */
  private static final class Plain {
    Object value;

    Plain(Object value) {
      this.value = value;
    }

    @Override
    public int hashCode() {
      throw new AssertionError("the program's code ran");
    }

    @Override
    public boolean equals(Object other) {
      throw new AssertionError("the program's code ran");
    }
  }

  private static Fingerprint of(Object... records) {
    return Computes.fingerprintOf(Arrays.asList(records));
  }

  private static List<Supplier<Object>> distinctValues() {
    return List.of(
        () -> null,
        () -> 0,
        () -> "a",
        () -> 1.5,
        () -> TimeUnit.DAYS,
        () -> new UUID(1, 2),
        () -> new UUID(1, 4),
        () -> new Tuple2<>(1, 2),
        () -> new Tuple2<>(2, 1),
        () -> List.of(1, 2, 3),
        () -> List.of(3, 2, 1),
        () -> new byte[] {1},
        () -> new byte[] {2},
        () -> new long[] {0, 7},
        () -> new long[] {-1, 7},
        () -> new long[] {7, 0},
        () -> new int[] {0, 31},
        () -> new int[] {1, 0},
        () -> Instant.ofEpochSecond(77),
        () -> new BigDecimal("1.25"),
        () -> new Row("a", new double[] {1}, Map.of(TimeUnit.DAYS, 1)),
        () -> new Row("a", new double[] {2}, Map.of(TimeUnit.DAYS, 1)),
        () -> new Row("a", new double[] {1}, Map.of(TimeUnit.DAYS, 2)));
  }

  @Test
  void tellsValuesApartAndKnowsThemAgain() {
    List<Supplier<Object>> values = distinctValues();
    for (Supplier<Object> one : values) {
      for (Supplier<Object> other : values) {
        Fingerprint left = of(one.get(), "last");
        Fingerprint right = of(other.get(), "last");
        assertThat(left.surelyDiffersFrom(right))
            .as("%s and %s", one.get(), other.get())
            .isEqualTo(one != other);
        assertThat(left.mayDifferFrom(right)).isEqualTo(one != other);
      }
    }
  }

  @Test
  void mindsTheOrderOfRecordsButNotOfASet() {
    assertThat(of(1, 2).surelyDiffersFrom(of(2, 1))).isTrue();
    assertThat(of(new LinkedHashSet<>(List.of(1, 2))))
        .isEqualTo(of(new LinkedHashSet<>(List.of(2, 1))));
  }

  @Test
  void isNeverSureOfWhatIsNotSerializableOrCannotBeRead() {
    assertThat(of(new Plain(1))).isEqualTo(of(new Plain(1)));
    assertThat(of(new Plain(1)).mayDifferFrom(of(new Plain(2)))).isTrue();
    assertThat(of(new Plain(1)).surelyDiffersFrom(of(new Plain(2)))).isFalse();
    assertThat(of(new Random(1)).mayDifferFrom(of(new Random(1)))).isTrue();
    assertThat(of(new Random(1)).surelyDiffersFrom(of(new Random(2)))).isFalse();
  }

  @Test
  void followsACycleAndGivesUpOnADenseGraph() {
    assertThat(of(clique(3))).isEqualTo(of(clique(3)));
    assertThat(of(clique(30)).mayDifferFrom(of(clique(30)))).isTrue();
    assertThat(of(clique(30)).surelyDiffersFrom(of(clique(3)))).isFalse();
  }

  @Test
  void readsAnObjectThatAllRecordsShareOnce() {
    double[] model = new double[1_000_000];
    Object[] rows =
        IntStream.range(0, 10_000).mapToObj(n -> new Row("r" + n, model, Map.of())).toArray();

    assertThat(of(rows)).isEqualTo(of(rows));
  }

  @Test
  void seesEachStateOfALargeBufferThatIsFilledAgain() {
    assertThat(ofRefills(1, 2, 3)).isEqualTo(ofRefills(1, 2, 3));
    assertThat(ofRefills(1, 2, 3).surelyDiffersFrom(ofRefills(1, 2, 4))).isTrue();
  }

  private static Fingerprint ofRefills(double... states) {
    Fingerprinter fingerprinter = new Fingerprinter();
    double[] buffer = new double[5000];
    for (double state : states) {
      buffer[0] = state;
      fingerprinter.add(new Row("r", buffer, Map.of()));
    }
    return fingerprinter.finish();
  }

  private static Plain clique(int size) {
    List<Plain> nodes = IntStream.range(0, size).mapToObj(Plain::new).toList();
    nodes.forEach(node -> node.value = new ArrayList<>(nodes));
    return nodes.get(0);
  }
}
