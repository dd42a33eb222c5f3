package dev.firesteel.core.data.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.task.PermanentFailure;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Some;
import scala.Tuple1;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple5;

class KeysTest {
  private static final List<Function<Object, Object>> CONTAINERS =
      List.of(
          part -> part,
          Tuple1::new,
          part -> new Tuple2<>(part, 1),
          part -> new Tuple2<>("a", part) {},
          part -> new Tuple3<>(1L, part, null),
          part -> new Tuple5<>(-1L, 2.5, 3f, 'c', part),
          Some::new,
          part -> Arrays.asList(1, part),
          part -> new LinkedList<>(Arrays.asList(part, null)),
          KeysTest::foreignList,
          part -> new HashSet<>(Arrays.asList(part, "other")),
          part -> Collections.singletonMap(part, 1),
          part -> Collections.singletonMap(1, part),
          Optional::ofNullable,
          org.apache.spark.api.java.Optional::ofNullable);

  private static List<Object> foreignList(Object part) {
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return part;
      }

      @Override
      public int size() {
        return 2;
      }
    };
  }

  private static List<Object> nestings(Object part) {
    List<Object> keys = new ArrayList<>();
    CONTAINERS.forEach(
        outer -> CONTAINERS.forEach(inner -> keys.add(outer.apply(inner.apply(part)))));
    return keys;
  }

  @Property(tries = 20, seed = "1")
  void hashesAsTheKeyDoes(@ForAll long number, @ForAll double fraction, @ForAll String text) {
    for (Object part :
        Arrays.asList(
            null,
            number,
            (int) number,
            (double) number,
            fraction,
            (float) fraction,
            text,
            BigDecimal.valueOf(number),
            true)) {
      for (Object key : nestings(part)) {
        assertThat(Keys.hash(key)).as("%s", key).isEqualTo(Objects.hashCode(key));
      }
    }
  }

  @Test
  void hashesEnumsAndClassesByNameAtAnyDepth() {
    assertThat(nestings(DayOfWeek.MONDAY).stream().map(Keys::hash))
        .containsExactlyElementsOf(nestings("MONDAY").stream().map(Object::hashCode).toList());
    assertThat(nestings(Long.class).stream().map(Keys::hash))
        .containsExactlyElementsOf(
            nestings("java.lang.Long").stream().map(Object::hashCode).toList());
    assertThat(Keys.hash(EnumSet.of(DayOfWeek.MONDAY))).isEqualTo(Set.of("MONDAY").hashCode());
    assertThat(Keys.hash(new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1))))
        .isEqualTo(Map.of("MONDAY", 1).hashCode());
  }

  @Test
  void respectsACollectionsOwnIdeaOfEquality() {
    List<Object> bag =
        new ArrayList<>(List.of(1, 2)) {
          @Override
          public boolean equals(Object other) {
            return other instanceof List<?> list && list.size() == size();
          }

          @Override
          public int hashCode() {
            return size();
          }
        };

    assertThat(Keys.hash(bag)).isEqualTo(2);
  }

  @Test
  void refusesArraysAtAnyDepth() {
    for (Object key : nestings(new byte[] {1})) {
      assertThatThrownBy(() -> Keys.hash(key))
          .isInstanceOf(PermanentFailure.class)
          .hasMessageContainingAll("array", "byte[]", "Use a List");
    }
  }

  @Test
  void numbersOfDifferentClassesAreEqualOnlyInsideTuples() {
    List<Object> ones = List.of(-1, -1L, -1.0, -1f, (short) -1);
    for (Object left : ones) {
      for (Object right : ones) {
        assertThat(Keys.equal(left, right)).isEqualTo(left == right);
        assertSameKey(new Tuple2<>(left, "a"), new Tuple2<>(right, "a"));
      }
    }
    assertSameKey(new Tuple2<>(0.0, 1L << 40), new Tuple2<>(-0.0, (double) (1L << 40)));
  }

  @Test
  void aTupleThatHoldsNaNEqualsItsCopy() {
    Function<Integer, Tuple2<Double, Integer>> withNaN = n -> new Tuple2<>(Double.NaN, n);

    assertSameKey(withNaN.apply(1), withNaN.apply(1));
    assertSameKey(
        new Tuple3<>(1, List.of(withNaN.apply(1)), 2),
        new Tuple3<>(1L, Arrays.asList(withNaN.apply(1)), 2));
    assertThat(Keys.equal(withNaN.apply(1), withNaN.apply(2))).isFalse();
    assertThat(Keys.equal(List.of(withNaN.apply(1)), List.of(withNaN.apply(1), 2))).isFalse();
    assertThat(Keys.equal(Optional.of(1), org.apache.spark.api.java.Optional.of(1))).isFalse();
  }

  @Test
  void fingerprintsTellApartKeysWhoseHashesCollide() {
    List<Object> keys =
        List.of(
            "Aa", "BB", 1L << 32 | 1, 2L << 32 | 2, new Tuple2<>("Aa", 1), new Tuple2<>("BB", 1));

    assertThat(keys.stream().map(Keys::hash).distinct()).hasSize(3);
    assertThat(keys.stream().map(Keys::fingerprint)).doesNotHaveDuplicates();
  }

  private static void assertSameKey(Object left, Object right) {
    assertThat(Keys.equal(left, right)).isTrue();
    assertThat(Keys.hash(left)).isEqualTo(Keys.hash(right));
    assertThat(Keys.fingerprint(left)).isEqualTo(Keys.fingerprint(right));
  }
}
