package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Point;
import dev.firesteel.core.data.serializer.Samples.Sequence;
import java.io.NotSerializableException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class RecordSequenceTest {
  private static final List<Object> ELEMENTS =
      Arrays.asList(1, null, new Tuple2<>("a", new Holder(2)), Set.of(3), new Holder(4));

  @Test
  void arrivesAsAListWhereverItSits() throws Exception {
    for (Wire wire : List.of(Wire.standard(), Wire.kryo())) {
      Object sequence = new Sequence<>(ELEMENTS);
      List<Object> records =
          List.of(
              sequence,
              new Tuple2<>("key", sequence),
              new Tuple2<>(Set.of("key"), sequence),
              new Tuple2<>(sequence, Set.of("after")),
              Map.of("k", sequence));

      assertThat(wire.read(wire.block(records.toArray())))
          .isEqualTo(
              List.of(
                  ELEMENTS,
                  new Tuple2<>("key", ELEMENTS),
                  new Tuple2<>(Set.of("key"), ELEMENTS),
                  new Tuple2<>(ELEMENTS, Set.of("after")),
                  Map.of("k", ELEMENTS)));
    }
  }

  @Test
  void whatArrivesTravelsOnAsTheSameBytes() throws Exception {
    Wire wire = Wire.standard();
    Object sequence = new Sequence<>(List.of(new Sequence<>(ELEMENTS)));

    assertThat(wire.block(wire.copy(sequence))).isEqualTo(wire.block(sequence));
    assertThat(Wire.javaCopy(wire.copy(sequence))).isEqualTo(List.of(ELEMENTS));
  }

  @Test
  void holdsWhatOnlyKryoCarries() throws Exception {
    Object record = new Tuple2<>(new Point(0), new Sequence<>(List.of(new Point(1), new Point(2))));

    assertThat(Wire.kryo().copy(record))
        .isEqualTo(new Tuple2<>(new Point(0), List.of(new Point(1), new Point(2))));
    assertThatThrownBy(
            () ->
                Wire.standard().copy(new Tuple2<>(Set.of(), new Sequence<>(List.of(new Point(1))))))
        .isInstanceOf(NotSerializableException.class)
        .hasMessageContaining(Point.class.getName());
  }

  @Test
  void streamsElementsToTheSinkAsItGoes() throws Exception {
    for (Wire wire : List.of(Wire.standard(), Wire.kryo())) {
      for (Object key : List.of("codecs", Set.of("fallback"))) {
        ChunkedBytes.Output sink = new ChunkedBytes.Output();
        byte[] reused = new byte[10_000];
        AtomicLong mostHeld = new AtomicLong();
        Iterable<byte[]> elements =
            () ->
                IntStream.range(0, 200)
                    .mapToObj(
                        i -> {
                          mostHeld.accumulateAndGet(10_000L * i - sink.toBytes().size(), Math::max);
                          reused[0] = (byte) i;
                          return reused;
                        })
                    .iterator();

        wire.serializer.newWriter(sink).writePair(key, new Sequence<>(elements));

        assertThat(sink.toBytes().size()).isGreaterThan(1_900_000);
        assertThat(mostHeld.get()).isLessThan(100_000);
      }
    }
  }
}
