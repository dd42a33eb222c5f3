package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import dev.firesteel.core.data.serializer.Samples.Cell;
import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Hooked;
import dev.firesteel.core.data.serializer.Samples.Point;
import dev.firesteel.core.data.serializer.Samples.Sequence;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class SharedObjectsTest {
  private static final List<Wire> WIRES = List.of(Wire.standard(), Wire.kryo());

  private record Item(int id, Object table) implements Serializable {}

  private static Object[] records(int count, IntFunction<Object> record) {
    return IntStream.range(0, count).mapToObj(record).toArray();
  }

  private static int instances(Collection<?> objects) {
    Set<Object> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
    distinct.addAll(objects);
    return distinct.size();
  }

  private static List<Object> tables(List<?> items) {
    return items.stream().map(item -> ((Item) item).table()).toList();
  }

  static Stream<Object> largeObjects() {
    Map<Integer, String> names =
        IntStream.range(0, 2000).boxed().collect(Collectors.toMap(i -> i, i -> "name" + i));
    return Stream.of(
            new byte[20_000],
            new double[100][200],
            "text".repeat(5000),
            names,
            new ArrayList<>(names.values()),
            Map.copyOf(names),
            ImmutableMap.copyOf(names),
            new ConcurrentHashMap<>(names),
            BytesValue.of(ByteString.copyFrom(new byte[20_000])),
            new Holder("held".repeat(9000)))
        .map(Holder::new);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("largeObjects")
  void aLargeObjectIsSentOnceAndArrivesAsOne(Holder sample) throws Exception {
    Object table = sample.held();
    for (Wire wire : WIRES) {
      int once = wire.block(new Item(0, table)).length;
      for (RecordUse use : List.of(RecordUse.SPILL, RecordUse.COLLECTION, RecordUse.STORAGE)) {
        byte[] bytes = wire.blockFor(use, records(20, i -> new Item(i, table)));
        List<Object> arrived = tables(wire.read(bytes));
        boolean copies =
            use == RecordUse.STORAGE && wire != WIRES.get(0) && !(table instanceof String);

        assertThat(bytes.length).isLessThan(once + 1000);
        assertThat(instances(arrived)).isEqualTo(copies ? 20 : 1);
        assertThat(arrived.get(19)).isEqualTo(table);
      }
    }
  }

  @Test
  void alsoInsideRecordsThatNeedAFallbackAndInsideGroups() throws Exception {
    byte[] table = new byte[100_000];
    for (Wire wire : WIRES) {
      byte[] hooked = wire.block(records(50, i -> new Hooked(new Item(i, table))));
      byte[] grouped =
          wire.block(new Sequence<>(Arrays.asList(records(50, i -> new Item(i, table)))));

      assertThat(hooked.length).isLessThan(120_000);
      assertThat(instances(tables(wire.read(hooked).stream().map(r -> ((Hooked) r).held).toList())))
          .isOne();
      assertThat(grouped.length).isLessThan(102_000);
      assertThat(instances(tables((List<?>) wire.read(grouped).get(0)))).isOne();
    }
  }

  @Test
  void aChangeToOneCopyUnderKryoLeavesTheNextAlone() throws Exception {
    Wire wire = Wire.kryo();
    Point model = new Point(1);
    model.held = new int[1000];
    byte[] bytes = wire.blockFor(RecordUse.STORAGE, records(3, i -> new Tuple2<>(model, model)));
    RecordReader reader = wire.serializer.newReader(new ByteArrayInputStream(bytes));

    while (reader.hasNext()) {
      Tuple2<Object, Object> pair = reader.readPair();
      assertThat(pair._1()).isSameAs(pair._2());
      assertThat(((int[]) ((Point) pair._1()).held)[0]++).isZero();
    }
    assertThat(bytes.length).isLessThan(2 * wire.block(model).length);
  }

  @Test
  void equalObjectsStayApart() throws Exception {
    for (Wire wire : WIRES) {
      assertThat(instances(wire.read(wire.block(records(40, i -> new long[1000]))))).isEqualTo(40);
    }
  }

  @Test
  void aTableThatIsFirstSharedLateIsStillFound() throws Exception {
    byte[][] tables = new byte[5][200_000];
    Object[] records = records(300, i -> new Item(i, i < 100 ? new byte[2000] : tables[i % 5]));

    assertThat(Wire.standard().block(records).length).isLessThan(200_000 + 3 * 5 * 201_000);
  }

  /** Buffers are refilled, wrappers are reused, and records point into the middle of tables. */
  @Property(tries = 60, seed = "11")
  void everyRecordArrivesAsItWasWhenWritten(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    Wire wire = WIRES.get(random.nextInt(2));
    List<Cell> tables = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Cell table = new Cell(i);
      table.left = new int[random.nextBoolean() ? 300 : 30_000];
      table.right = random.nextBoolean() ? new Cell(9) : new Hooked(new Cell(8));
      tables.add(table);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    RecordWriter writer =
        wire.serializer.newWriter(bytes, RecordUse.values()[1 + random.nextInt(3)]);
    List<Object> reused = new ArrayList<>();
    List<byte[]> expected = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      List<Object> record = random.nextBoolean() ? reused : new ArrayList<>();
      record.clear();
      for (int parts = random.nextInt(4); parts > 0; parts--) {
        Cell table = tables.get(random.nextInt(3));
        if (random.nextInt(6) == 0) {
          ((int[]) table.left)[random.nextInt(300)]++;
        }
        record.add(List.of(table, table, table.left, table.right, i).get(random.nextInt(5)));
      }
      expected.add(wire.serializer.serialize(wire.copy(record)).toArray());
      writer.write(record);
    }
    writer.finish();

    List<byte[]> arrived = new ArrayList<>();
    for (Object record : wire.read(bytes.toByteArray())) {
      arrived.add(wire.serializer.serialize(record).toArray());
    }
    assertThat(arrived).containsExactlyElementsOf(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"org.apache.spark.serializer.JavaSerializer", Wire.KRYO})
  void aJobHandsOutWhatSparkDoes(String serializer) {
    SparkConf conf =
        new SparkConf(false)
            .setMaster("local[1]")
            .setAppName("t")
            .set("spark.serializer", serializer);
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      for (int size : List.of(1, 100_000)) {
        byte[] table = new byte[size];
        JavaRDD<Object> items =
            context.parallelize(Arrays.asList(records(40, i -> new Item(i, table))), 1);

        assertThat(instancesInTask(items)).isOne();
        assertThat(instances(tables(items.collect()))).isOne();
        if (size > 1) {
          int stored = serializer.equals(Wire.KRYO) ? 40 : 1;
          assertThat(instancesInTask(items.repartition(1))).isEqualTo(stored);
          items.persist(StorageLevel.MEMORY_ONLY_SER()).count();
          assertThat(instancesInTask(items)).isEqualTo(stored);
        }
      }
    }
  }

  private static int instancesInTask(JavaRDD<Object> items) {
    return items.glom().map(all -> instances(tables(all))).first();
  }
}
