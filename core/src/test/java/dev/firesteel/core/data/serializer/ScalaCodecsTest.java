package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Point;
import java.io.IOException;
import java.io.NotSerializableException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.immutable.ArraySeq;
import scala.collection.immutable.Nil$;
import scala.collection.immutable.Vector;
import scala.collection.mutable.ArrayBuffer;
import scala.collection.mutable.Buffer;
import scala.collection.mutable.ListBuffer;
import scala.jdk.javaapi.CollectionConverters;
import scala.math.BigDecimal;
import scala.math.BigInt;
import scala.math.Ordering;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;
import scala.util.Left;

class ScalaCodecsTest {
  private static final List<Wire> WIRES = List.of(Wire.standard(), Wire.kryo());

  private static <T> Buffer<T> elements(int count, IntFunction<T> element) {
    return CollectionConverters.asScala(IntStream.range(0, count).mapToObj(element).toList());
  }

  static Stream<Object> values() {
    Buffer<Tuple2<Integer, String>> pairs = elements(9, i -> new Tuple2<>(i, "v" + i));
    Buffer<String> texts = elements(40, i -> "t" + i);
    return Stream.of(
            Option.apply(new Left<>(1)),
            new Tuple3<>(1, BoxedUnit.UNIT, new scala.Tuple2$mcJD$sp(1, 2.5)),
            elements(20_000, i -> i).toList(),
            Vector.from(texts),
            ArraySeq.unsafeWrapArray(new double[] {1}),
            texts.toSet(),
            elements(2, i -> i).toSet(),
            scala.collection.immutable.Map.from(pairs),
            scala.collection.immutable.TreeSet$.MODULE$.from(
                texts, Ordering.String$.MODULE$.reverse()),
            scala.collection.immutable.Queue.from(texts),
            ArrayBuffer.from(texts),
            ListBuffer.from(texts),
            scala.collection.mutable.HashMap.from(pairs),
            scala.collection.mutable.HashSet.from(texts),
            scala.collection.mutable.LinkedHashMap.from(pairs),
            BigInt.apply(10).pow(25),
            BigDecimal.exact("1.50"),
            ClassTag.apply(String[].class))
        .map(Holder::new);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource
  void values(Holder sample) throws Exception {
    Object expected = Wire.javaCopy(sample.held());
    for (Wire wire : WIRES) {
      assertThat(wire.firstTag(sample)).isEqualTo(Tag.NEW_CLASS);
      assertThat(wire.block(sample)).isEqualTo(WIRES.get(0).block(sample));
      assertThat(new String(wire.block(sample), java.nio.charset.StandardCharsets.ISO_8859_1))
          .doesNotContain("DefaultSerializationProxy");
      assertThat(wire.copy(sample).held())
          .isEqualTo(expected)
          .hasSameClassAs(expected)
          .hasToString(expected.toString());
    }
    assertThat(throughKryo(sample.held())).isEqualTo(expected);
  }

  @Test
  void constantsStaySingle() throws Exception {
    Object enumerated = BigDecimal.RoundingMode$.MODULE$.HALF_UP();
    for (Object constant :
        List.of(Option.empty(), Nil$.MODULE$, BoxedUnit.UNIT, enumerated, ClassTag.Int())) {
      for (Wire wire : WIRES) {
        assertThat(wire.firstTag(constant)).isEqualTo(Tag.NEW_CLASS);
        assertThat(wire.copy(constant)).isSameAs(constant);
      }
      assertThat(throughKryo(constant)).isSameAs(constant);
    }
  }

  @Test
  void kryoCarriesObjectsAndElementsThatAreNotSerializable() throws Exception {
    Object points = elements(3, Point::new).toList();

    assertThat(Wire.kryo().copy(points)).isEqualTo(points);
    assertThat(Wire.kryo().copy(scala.Predef$.MODULE$)).isSameAs(scala.Predef$.MODULE$);
    assertThatThrownBy(() -> Wire.standard().copy(scala.Predef$.MODULE$))
        .isInstanceOf(NotSerializableException.class);
  }

  private static Object throughKryo(Object value) throws IOException {
    Point outer = new Point(0);
    outer.held = value;
    return Wire.kryo().copy(outer).held;
  }
}
