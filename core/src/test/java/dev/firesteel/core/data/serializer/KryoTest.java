package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.firesteel.core.data.serializer.Samples.Cell;
import dev.firesteel.core.data.serializer.Samples.Color;
import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Point;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URI;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.mutable.MutableInt;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.KryoRegistrator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scala.Tuple2;
import scala.Tuple3;

class KryoTest {
  private final Wire wire = Wire.kryo();

  @Test
  void carriesPlainClassesWithCyclesAndBaseClassFields() throws Exception {
    Point point = new Point(3);
    point.held = new ArrayList<>(List.of(point));

    Point copy = wire.copy(point);

    assertThat(copy.x).isEqualTo(3);
    assertThat(((List<?>) copy.held).get(0)).isSameAs(copy);
    assertThat(wire.copy(new Cell(1)).origin).isEqualTo("subclass");
  }

  @Test
  void leavesOrdinaryRecordsToTheCodecs() throws Exception {
    Object record = new Tuple2<>("k", new Holder(List.of(Color.RED)));

    assertThat(wire.block(record)).isEqualTo(Wire.standard().block(record));
  }

  static Stream<Object> jdkValuesInsideAPlainClass() {
    Point point = new Point(1);
    return Stream.of(
            new UUID(1, 2),
            URI.create("file:/a"),
            Timestamp.valueOf("2024-02-29 01:02:03.123456789"),
            Optional.of(point),
            Locale.FRANCE,
            Color.GREEN,
            new BigDecimal("1.10"),
            LocalDate.EPOCH,
            ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]"),
            Period.ofDays(1),
            String.class,
            List.of(point),
            Stream.of(point, null).toList(),
            Arrays.asList(point),
            Set.of(point),
            Map.of(point, point),
            Collections.unmodifiableList(Arrays.asList(point, point)),
            Collections.synchronizedMap(new HashMap<>(Map.of(1, point))),
            new EnumMap<>(Map.of(Color.RED, point)),
            EnumSet.of(Color.GREEN),
            new ConcurrentHashMap<>(Map.of(point, 1)),
            new TreeMap<>(Map.of(1, point)),
            Collections.emptyList(),
            Collections.singletonList(point),
            BitSet.valueOf(new long[] {5}),
            new Holder(point),
            new Tuple3<>(1, point, null),
            new scala.Tuple2$mcID$sp(1, 2.5),
            new Point[] {point},
            new int[] {1})
        .map(Holder::new);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource
  void jdkValuesInsideAPlainClass(Holder sample) throws Exception {
    Point outer = new Point(0);
    outer.held = sample.held();

    assertThat(wire.copy(outer).held).isEqualTo(sample.held()).hasSameClassAs(sample.held());
  }

  private static final class Labelled extends ArrayList<Point> {
    String label;
  }

  @Test
  void keepsWhatKryoAloneWouldLose() throws Exception {
    Labelled list = new Labelled();
    list.label = "kept";
    list.add(new Point(1));
    Map<Point, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
    recent.put(new Point(1), 1);
    recent.put(new Point(2), 2);
    Map<Point, Integer> copy = wire.copy(recent);
    copy.get(new Point(1));

    assertThat(wire.copy(list).label).isEqualTo("kept");
    assertThat(wire.copy(list)).containsExactly(new Point(1));
    assertThat(copy.values()).containsExactly(2, 1);
    assertThat(wire.copy(new IllegalStateException("why"))).hasMessage("why");
  }

  @Test
  void carriesALambdaThatCapturesAPlainObject() throws Exception {
    Point point = new Point(4);

    assertThat(wire.copy((Supplier<Integer> & Serializable) () -> point.x).get()).isEqualTo(4);
  }

  @Test
  void refusesWhatItCannotCarry() {
    Point point = new Point(1);
    List<Point> cycle = List.of(point);
    point.held = cycle;

    assertThatThrownBy(() -> wire.copy(cycle)).hasMessageContaining("cannot rebuild a cycle");
    assertThatThrownBy(() -> wire.copy(new Holder(Thread.currentThread())))
        .isInstanceOf(NotSerializableException.class)
        .hasMessageContaining("Kryo cannot write");
  }

  private static final class Replacing extends Serializer<Holder> {
    @Override
    public void write(Kryo kryo, Output output, Holder holder) {}

    @Override
    public Holder read(Kryo kryo, Input input, Class<? extends Holder> type) {
      return new Holder("from the registrator");
    }
  }

  static final class ByClass implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(Holder.class, new Replacing(), 9);
    }
  }

  static final class ByDefault implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.addDefaultSerializer(Holder.class, new Replacing());
    }
  }

  static final class ForKryoFour implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      throw new NoSuchMethodError("com.esotericsoftware.kryo.Kryo.getFieldSerializerConfig()");
    }
  }

  static final class LackingALibrary implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      throw new NoClassDefFoundError("org/joda/time/DateTime");
    }
  }

  @Test
  void aRegistratorsSerializerComesBeforeTheCodecs() throws Exception {
    for (Class<?> registrator : List.of(ByClass.class, ByDefault.class)) {
      assertThat(
              Wire.kryo("spark.kryo.registrator", registrator.getName())
                  .copy(List.of(new Holder(1))))
          .containsExactly(new Holder("from the registrator"));
    }
  }

  @Test
  void explainsABadRegistrator() {
    Map<String, String> advice =
        Map.of(
            ForKryoFour.class.getName(),
            "Compile it against Kryo 5",
            "no.Such",
            "--jars",
            "java.lang.Object",
            "not a KryoRegistrator");

    advice.forEach(
        (name, expected) ->
            assertThatThrownBy(() -> Wire.kryo("spark.kryo.registrator", name).copy(new Point(1)))
                .isInstanceOf(PermanentFailure.class)
                .hasMessageContainingAll(name, expected));
  }

  @Test
  void blamesKryoFourOnlyWhenItIsTheCause() {
    Wire lacking = Wire.kryo("spark.kryo.registrator", LackingALibrary.class.getName());

    assertThatThrownBy(() -> lacking.copy(new Point(1)))
        .hasMessageContainingAll("org/joda/time/DateTime", "--jars")
        .hasMessageNotContaining("Kryo 5");
  }

  @Test
  void requiresRegistrationOfTheApplicationsClassesOnly() throws Exception {
    Object record = new Tuple2<>(Set.of(1), new MutableInt(2));
    Wire strict = Wire.kryo("spark.kryo.registrationRequired", "true");
    Wire registered =
        new Wire(
            Map.of(
                "spark.serializer",
                Wire.KRYO,
                "spark.kryo.registrationRequired",
                "true",
                "spark.kryo.classesToRegister",
                MutableInt.class.getName()));

    assertThat(registered.copy(record)).isEqualTo(record);
    for (Object refused : List.of(record, new MutableInt(2))) {
      assertThatThrownBy(() -> strict.copy(refused))
          .hasMessageContainingAll(
              "Class is not registered: " + MutableInt.class.getName(),
              "spark.kryo.classesToRegister");
    }
  }

  @Test
  void aJobSortsAndGroupsByKeysThatOnlyKryoCarries() {
    SparkConf conf =
        new SparkConf(false)
            .setMaster("local[2]")
            .setAppName("kryo")
            .set("spark.serializer", Wire.KRYO);
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      List<String> groups =
          context
              .parallelize(List.of(3, 1, 2, 1), 2)
              .map(Point::new)
              .groupBy(point -> point)
              .sortByKey((Comparator<Point> & Serializable) (a, b) -> a.x - b.x, true, 3)
              .map(group -> group._1().x + ":" + group._2().iterator().next().x)
              .collect();

      assertThat(groups).containsExactly("1:1", "2:2", "3:3");
    }
  }

  @Test
  void saysWhenKryoIsNeededToRead() throws Exception {
    byte[] bytes = wire.block(new Point(1));

    assertThatThrownBy(() -> Wire.standard().read(bytes))
        .hasMessageContaining("Kryo wrote these records");
  }

  @Test
  void refusesAnUnknownSerializer() {
    assertThatThrownBy(() -> new Wire(Map.of("spark.serializer", "com.acme.Fast")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("com.acme.Fast", Wire.KRYO);
  }
}
