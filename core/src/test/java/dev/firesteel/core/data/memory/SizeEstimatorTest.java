package dev.firesteel.core.data.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class SizeEstimatorTest {
  private record Link(Object next) {}

  private static final class Counts extends HashMap<Integer, byte[]> {
    private static final long serialVersionUID = 1;
  }

  private static List<byte[]> kilobytes(int count) {
    return IntStream.range(0, count).mapToObj(i -> new byte[984]).toList();
  }

  @Test
  void knowsTheSizesOfSimpleValues() {
    assertThat(SizeEstimator.estimate(null)).isZero();
    assertThat(SizeEstimator.estimate(1000)).isEqualTo(16);
    assertThat(SizeEstimator.estimate(new long[100])).isEqualTo(816);
    assertThat(SizeEstimator.estimate("a".repeat(1000))).isBetween(1030L, 1050L);
    assertThat(SizeEstimator.estimate("\u4e00".repeat(1000))).isBetween(2030L, 2050L);
    assertThat(SizeEstimator.estimate(Thread.State.NEW)).isZero();
  }

  @Test
  void seesInsideTheJdksContainers() {
    List<byte[]> elements = kilobytes(1000);
    Counts subclass = new Counts();
    elements.forEach(element -> subclass.put(subclass.size(), element));
    List<Object> containers =
        List.of(
            elements,
            elements.toArray(),
            new ArrayList<>(elements),
            new ArrayDeque<>(elements),
            new HashSet<>(elements),
            new HashMap<>(subclass),
            subclass,
            Optional.of(elements),
            Map.entry(1, elements),
            new Tuple2<>(1, elements),
            ByteBuffer.allocate(1_000_000),
            new StringBuilder("a".repeat(1_000_000)),
            BigInteger.ONE.shiftLeft(8_000_000));

    assertThat(containers.stream().map(SizeEstimator::estimate))
        .allSatisfy(size -> assertThat(size).isBetween(1_000_000L, 1_100_000L));
  }

  @Test
  void countsWhatRecordsShareOnce() {
    byte[] model = new byte[1_000_000];
    List<Link> records = IntStream.range(0, 10_000).mapToObj(i -> new Link(model)).toList();
    RecordSizer sizer = new RecordSizer();
    records.forEach(sizer::add);

    assertThat(SizeEstimator.estimate(records)).isBetween(1_150_000L, 1_400_000L);
    assertThat(sizer.add(null)).isBetween(1_150_000L, 1_400_000L);
  }

  @Test
  void walksDeepAndCyclicGraphs() {
    Object[] start = new Object[1];
    Object chain = start;
    for (int i = 0; i < 100_000; i++) {
      chain = new Link(chain);
    }
    start[0] = chain;

    assertThat(SizeEstimator.estimate(chain)).isBetween(1_600_000L, 2_500_000L);
  }

  @Test
  void isNotMisledByARegularPattern() {
    Object[] keysAndValues = new Object[1 << 13];
    for (int i = 1; i < keysAndValues.length; i += 2) {
      keysAndValues[i] = new byte[984];
    }

    assertThat(SizeEstimator.estimate(keysAndValues)).isCloseTo(4_096_000, withinPercentage(30));
  }

  @Test
  void aSizerNoticesWhenRecordsTurnLarge() {
    RecordSizer sizer = new RecordSizer();
    long small = 0;
    for (long i = 0; i < 100_000; i++) {
      small = sizer.add(1000 + i);
    }
    long total = 0;
    for (int i = 0; i < 1000; i++) {
      total = sizer.add(new byte[50_000]);
    }

    assertThat(small).isBetween(2_000_000L, 3_300_000L);
    assertThat(total - small).isCloseTo(50_000_000, withinPercentage(15));
    sizer.reset();
    assertThat(sizer.add(null)).isLessThan(10);
  }

  @Test
  void aSizerCountsARareHugeRecordAtOnce() {
    for (Object huge : List.of(new long[125_000], new Tuple2<>(1, "a".repeat(1_000_000)))) {
      RecordSizer sizer = new RecordSizer();
      long before = 0;
      for (int i = 0; i < 10_000; i++) {
        before = sizer.add(i);
      }

      assertThat(sizer.add(huge) - before).isBetween(1_000_000L, 1_001_000L);
      assertThat(sizer.add(1) - before).isLessThan(1_002_000L);
    }
  }
}
