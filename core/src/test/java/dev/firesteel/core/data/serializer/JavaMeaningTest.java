package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.serializer.Samples.Cell;
import dev.firesteel.core.data.serializer.Samples.Color;
import dev.firesteel.core.data.serializer.Samples.External;
import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Hooked;
import dev.firesteel.core.data.serializer.Samples.Point;
import dev.firesteel.core.data.serializer.Samples.Row;
import dev.firesteel.core.data.serializer.Samples.WideCell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scala.Tuple2;

/** Under the defaults, a record arrives as Java serialization would deliver it. */
class JavaMeaningTest {
  private final Wire wire = Wire.standard();

  @Property(tries = 300, seed = "20240229")
  void randomGraphsArriveAsThroughObjectOutputStream(@ForAll long seed) throws Exception {
    RandomGraphs graphs = new RandomGraphs(seed);
    List<Object> sent = new ArrayList<>();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int blocks = 0; blocks < 3; blocks++) {
      Object[] records = {graphs.next(), graphs.next(), graphs.next(), graphs.next()};
      Collections.addAll(sent, records);
      bytes.write(wire.block(records));
    }

    List<Object> received = wire.read(bytes.toByteArray());

    assertThat(received).hasSameSizeAs(sent);
    for (int i = 0; i < sent.size(); i++) {
      assertThat(RandomGraphs.describe(received.get(i)))
          .isEqualTo(RandomGraphs.describe(Wire.javaCopy(sent.get(i))));
    }
  }

  static Stream<Object> valuesWithCodecs() {
    ZonedDateTime repeatedHour = ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]");
    return Stream.of(
            Long.MIN_VALUE,
            Integer.MIN_VALUE,
            0L,
            -0.0,
            Float.NaN,
            true,
            false,
            "",
            "a\ud800\0\u00ff",
            "\u00ff".repeat(70_000),
            "\u20ac".repeat(70_000),
            new boolean[] {true, false},
            new byte[] {-1},
            new char[] {'\uffff'},
            new short[] {-2},
            new int[] {-3},
            new long[] {-4},
            new float[] {-5},
            new double[][] {{1}, {}},
            new byte[100_000],
            new Color[] {Color.GREEN, null},
            new BigDecimal("1E+3"),
            BigInteger.TWO.pow(63),
            BigInteger.TWO.pow(63).negate(),
            new UUID(1, -1),
            new Date(-5),
            Instant.MIN,
            Instant.MAX,
            Duration.ofNanos(-1),
            LocalDate.MIN,
            LocalTime.MAX,
            LocalDateTime.MAX,
            OffsetDateTime.MIN,
            repeatedHour,
            repeatedHour.withEarlierOffsetAtOverlap(),
            Collections.emptyList(),
            Collections.emptySet(),
            Collections.emptyMap(),
            Collections.reverseOrder(),
            Collections.singletonList(null),
            new TreeSet<>(Set.of(2, 1)),
            new LinkedHashSet<>(List.of("z", "a")),
            new scala.Tuple2$mcID$sp(1, 2.5),
            org.apache.spark.api.java.Optional.of(3))
        .map(Holder::new);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource
  void valuesWithCodecs(Holder sample) throws Exception {
    assertThat(wire.firstTag(sample)).isEqualTo(Tag.NEW_CLASS);
    assertThat(wire.copy(sample).held()).isEqualTo(sample.held()).hasSameClassAs(sample.held());
  }

  @Test
  void carriesWhatHasNoCodec() throws Exception {
    List<Object> values =
        List.of(
            Set.of(1),
            Map.of("k", 2),
            EnumSet.allOf(Color.class),
            int.class,
            Period.ofDays(3),
            Collections.unmodifiableList(Arrays.asList(1, null)));
    External external = new External();

    assertThat(wire.copy(values)).isEqualTo(values);
    assertThat(wire.copy(external).value).isEqualTo(1);
  }

  private interface Greeter {
    String greet();
  }

  private record Greeting(String text) implements InvocationHandler, Serializable {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return text;
    }
  }

  @Test
  void carriesAProxy() throws Exception {
    Greeter proxy =
        (Greeter)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Greeter.class}, new Greeting("hello"));

    assertThat(wire.copy(proxy).greet()).isEqualTo("hello");
    assertThat(Wire.kryo().copy(proxy).greet()).isEqualTo("hello");
  }

  @Test
  void keepsHowCollectionsBehave() throws Exception {
    Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
    recent.put("a", 1);
    recent.put("b", 2);
    Map<String, Integer> copy = wire.copy(recent);
    copy.get("a");
    List<Integer> strict = wire.copy(List.of(1, 2, 3));

    assertThat(copy.keySet()).containsExactly("b", "a");
    assertThat(recent.keySet()).containsExactly("a", "b");
    assertThat(wire.copy(Stream.of(1).toList()).contains(null)).isFalse();
    assertThatThrownBy(() -> strict.contains(null)).isInstanceOf(NullPointerException.class);
    assertThat(wire.copy(new ArrayDeque<>(List.of(3, 1)))).containsExactly(3, 1);
  }

  @Test
  void keepsEqualKeysOfAnIdentityMapApart() throws Exception {
    Map<String, Integer> map = new IdentityHashMap<>();
    map.put(new String("k"), 1);
    map.put(new String("k"), 2);

    assertThat(wire.copy(map).values()).containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void sharesWithinAPairButNeverBetweenRecords() throws Exception {
    for (Object wrapper : List.of("codecs", new Hooked("fallback"))) {
      Cell cell = new Cell(0);
      cell.right = wrapper;
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      RecordWriter writer = wire.serializer.newWriter(bytes);
      writer.writePair(cell, cell);
      cell.left = "changed";
      writer.writePair(cell, 1);
      writer.finish();

      RecordReader reader =
          wire.serializer.newReader(new ByteArrayInputStream(bytes.toByteArray()));
      Tuple2<Object, Object> first = reader.readPair();

      assertThat(first._1()).isSameAs(first._2());
      assertThat(((Cell) reader.readPair()._1()).left).isEqualTo("changed");
      assertThat(((Cell) first._1()).left).isNull();
    }
  }

  @Test
  void keepsACycleThroughTheOutermostPair() throws Exception {
    Cell cell = new Cell(0);
    Tuple2<Integer, Cell> pair = new Tuple2<>(1, cell);
    cell.left = pair;

    Tuple2<Integer, Cell> copy = wire.copy(pair);

    assertThat(copy._2().left).isSameAs(copy);
  }

  @Test
  void writesSharedPartsOnce() throws Exception {
    Object tower = "x".repeat(1000);
    for (int i = 0; i < 60; i++) {
      tower = new Tuple2<>(tower, tower);
    }

    assertThat(wire.block(tower).length).isLessThan(1500);
    assertThat(wire.block(new ArrayList<>(Collections.nCopies(100, "x".repeat(1000)))).length)
        .isLessThan(1500);
  }

  private record Counted(int constructions) implements Serializable {
    Counted {
      constructions++;
    }
  }

  @Test
  void runsARecordsCanonicalConstructor() throws Exception {
    assertThat(wire.copy(new Counted(0)).constructions()).isEqualTo(2);
  }

  @Test
  void carriesALongChainAndExplainsAnEndlessOne() throws Exception {
    int length = 0;
    for (Cell cell = wire.copy(chain(400)); cell != null; cell = (Cell) cell.left) {
      length++;
    }

    assertThat(length).isEqualTo(400);
    assertThatThrownBy(() -> wire.copy(chain(200_000)))
        .isInstanceOf(NotSerializableException.class)
        .hasMessageContaining("nested too deeply");
  }

  private static Cell chain(int length) {
    Cell head = null;
    for (int i = 0; i < length; i++) {
      Cell next = new Cell(i);
      next.left = head;
      head = next;
    }
    return head;
  }

  @Test
  void namesThePathToWhatIsNotSerializable() {
    Object record = new Tuple2<>(1, new Holder(new HashMap<>(Map.of("k", new Point(1)))));

    assertThatThrownBy(() -> wire.copy(record))
        .isInstanceOf(NotSerializableException.class)
        .hasMessageContainingAll(
            "whose field `held` is a java.util.HashMap, which has as a value a "
                + Point.class.getName(),
            "KryoSerializer");
    assertThatThrownBy(() -> wire.copy(new Hooked(new Point(1))))
        .hasMessageContaining("which leads to a " + Point.class.getName());
  }

  private static class NeedsArgument {
    NeedsArgument(int unused) {}
  }

  private static final class Unconstructible extends NeedsArgument implements Serializable {
    Unconstructible() {
      super(1);
    }
  }

  @Test
  void refusesAClassThatJavaCannotConstruct() {
    assertThatThrownBy(() -> wire.copy(new Unconstructible()))
        .isInstanceOf(InvalidClassException.class)
        .hasMessageContaining("no valid constructor");
  }

  @Test
  void specialisedCodecsAgreeWithReflection() throws Exception {
    Object[] samples = {
      new WideCell(-123_456_789_012L),
      new WideCell(255),
      new Counted(1),
      new Holder(new Hooked(1)),
      new Row("n", -1, new int[] {1}, true, '\uffff', 0.5f, (byte) -1, (short) -2, -3, 1e300)
    };
    byte[] before = wire.block(samples);
    String expected = RandomGraphs.describe(wire.read(before));
    Object[] common = ArrayUtils.remove(samples, 3);
    for (int i = 0; i <= ObjectCodec.USES_BEFORE_SPECIALISING; i++) {
      wire.read(wire.block(common));
      wire.copy(new Holder(i));
    }

    assertThat(wire.block(samples)).isEqualTo(before);
    assertThat(RandomGraphs.describe(wire.read(before))).isEqualTo(expected);
  }
}
