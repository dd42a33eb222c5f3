package org.apache.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class PartitionerTest {
  @Property(tries = 200, seed = "1")
  void hashingTakesTheHashCodeModuloTheCount(
      @ForAll long key, @ForAll @IntRange(min = 1, max = 40) int count) {
    assertThat(new HashPartitioner(count).getPartition(key))
        .isEqualTo(Math.floorMod(Long.hashCode(key), count));
  }

  @Test
  void hashingSendsNullToTheFirstPartition() {
    assertThat(new HashPartitioner(7).getPartition(null)).isZero();
  }

  @Test
  void refusesANegativeCount() {
    assertThatThrownBy(() -> new HashPartitioner(-1))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("(-1) cannot be negative");
  }

  @Test
  void aRangeIncludesItsUpperBound() {
    List<Integer> keys = List.of(9, 10, 11, 20, 21);

    assertThat(keys.stream().map(new RangePartitioner<>(List.of(10, 20), null, true)::getPartition))
        .containsExactly(0, 0, 1, 1, 2);
    assertThat(
            keys.stream().map(new RangePartitioner<>(List.of(10, 20), null, false)::getPartition))
        .containsExactly(2, 2, 1, 1, 0);
    assertThat(
            keys.stream()
                .map(
                    new RangePartitioner<>(List.of(20, 10), Comparator.reverseOrder(), true)
                        ::getPartition))
        .containsExactly(2, 1, 1, 0, 0);
  }

  @Test
  void rangesKnowTheirOrder() {
    RangePartitioner<String, ?> natural = new RangePartitioner<>(List.of("m"), null, false);

    assertThat(natural.isOrderedBy(null)).isTrue();
    assertThat(natural.isOrderedBy(String.CASE_INSENSITIVE_ORDER)).isFalse();
  }

  @Test
  void partitionersAreEqualOnlyIfTheyPlaceKeysAlike() {
    Partitioner ranges = new RangePartitioner<>(List.of("m"), null, true);

    assertThat(new HashPartitioner(2))
        .isEqualTo(new HashPartitioner(2))
        .isNotEqualTo(new HashPartitioner(3))
        .isNotEqualTo(ranges);
    assertThat(ranges)
        .isEqualTo(SerializationUtils.clone(ranges))
        .hasSameHashCodeAs(SerializationUtils.clone(ranges))
        .isNotEqualTo(new RangePartitioner<>(List.of("m"), null, false))
        .isNotEqualTo(new RangePartitioner<>(List.of("m"), String.CASE_INSENSITIVE_ORDER, true));
  }
}
