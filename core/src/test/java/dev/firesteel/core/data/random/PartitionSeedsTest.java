package dev.firesteel.core.data.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionSeedsTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 42, -1, Long.MIN_VALUE})
  void areTheLongsThatRandomGivesInTurn(long seed) {
    assertThat(
            IntStream.range(0, 5_000)
                .mapToLong(partition -> PartitionSeeds.of(seed, partition))
                .toArray())
        .isEqualTo(new Random(seed).longs(5_000).toArray());
  }
}
