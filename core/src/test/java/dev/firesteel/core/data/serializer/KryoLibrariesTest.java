package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.protobuf.ListValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.firesteel.core.data.serializer.Samples.Color;
import dev.firesteel.core.data.serializer.Samples.External;
import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Hooked;
import dev.firesteel.core.data.serializer.Samples.Point;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What programs really put in records under Kryo, with no registrator and no JVM flag. */
class KryoLibrariesTest {
  private final Wire wire = Wire.kryo();

  @SuppressWarnings("unchecked")
  private <T> T copyInPlainClass(T value) throws IOException {
    Point outer = new Point(0);
    outer.held = value;
    return (T) wire.copy(outer).held;
  }

  static Stream<Object> arrivesEqual() {
    Point point = new Point(1);
    Map<String, Point> map = new HashMap<>(Map.of("a", point, "b", new Point(2)));
    ListValue list = ListValue.newBuilder().addValues(Value.newBuilder().setNumberValue(1)).build();
    return Stream.of(
            ArrayListMultimap.create(ImmutableListMultimap.of("a", point, "a", point)),
            ArrayListMultimap.create(ImmutableListMultimap.of("a", point)).get("a"),
            ImmutableListMultimap.of("a", point),
            HashBasedTable.create(ImmutableTable.of("r", "c", point)),
            HashBiMap.create(map),
            ImmutableList.of(point, point, point).subList(0, 2),
            ImmutableMap.copyOf(map).keySet(),
            ImmutableSortedSet.of(2, 1),
            com.google.common.base.Optional.of(point),
            Sets.union(Set.of(1), Set.of(2)),
            Maps.filterKeys(map, "a"::equals),
            Struct.newBuilder()
                .putFields("k", Value.newBuilder().setListValue(list).build())
                .build(),
            list.getValuesList(),
            new ArrayList<>(List.of(point, point)).subList(0, 1),
            List.of(1, 2, 3).subList(1, 3),
            Collections.unmodifiableList(Arrays.asList(point, point).subList(0, 1)),
            map.keySet(),
            map.entrySet(),
            map.entrySet().iterator().next(),
            new EnumMap<>(Map.of(Color.RED, 1, Color.GREEN, 2)).entrySet(),
            new TreeMap<>(map).headMap("b"),
            Map.entry("k", point),
            new AbstractMap.SimpleImmutableEntry<>("k", point),
            ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 1).slice().asReadOnlyBuffer(),
            ByteBuffer.allocateDirect(8).putInt(7).flip(),
            avroRecord())
        .map(Holder::new);
  }

  private static GenericRecord avroRecord() {
    Schema schema =
        SchemaBuilder.record("Parcel")
            .fields()
            .requiredString("depot")
            .requiredBytes("body")
            .name("tags")
            .type()
            .array()
            .items()
            .stringType()
            .noDefault()
            .name("sizes")
            .type()
            .map()
            .values()
            .intType()
            .noDefault()
            .name("state")
            .type()
            .enumeration("State")
            .symbols("NEW", "LOST")
            .noDefault()
            .endRecord();
    GenericRecord record = new GenericData.Record(schema);
    record.put("depot", new Utf8("caf\u00e9"));
    record.put("body", ByteBuffer.wrap(new byte[] {1}));
    record.put("tags", new GenericData.Array<>(schema.getField("tags").schema(), List.of("t")));
    record.put("sizes", new HashMap<>(Map.of(new Utf8("s"), 1)));
    record.put("state", new GenericData.EnumSymbol(schema.getField("state").schema(), "LOST"));
    return record;
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource
  void arrivesEqual(Holder sample) throws Exception {
    assertThat(wire.copy(sample.held())).isEqualTo(sample.held());
    assertThat(copyInPlainClass(sample.held())).isEqualTo(sample.held());
  }

  @Test
  void viewsAndBuffersKeepTheirOrder() throws Exception {
    TreeMap<Integer, String> map = new TreeMap<>(Comparator.reverseOrder());
    map.putAll(Map.of(1, "a", 3, "c"));
    ByteBuffer buffer = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN).putInt(5);

    Set<Integer> keys = wire.copy(map.navigableKeySet());
    keys.add(2);

    assertThat(keys).containsExactly(3, 2, 1);
    assertThat(wire.copy(map.values())).containsExactly("c", "a");
    assertThat(wire.copy(buffer).flip().getInt()).isEqualTo(5);
  }

  static class Hidden {
    public int number;
    public String text;

    public Hidden() {}
  }

  public static class Shown extends Hidden {}

  private record Secret(Point point) {}

  @Test
  void readsClassesThatAreNotPublic() throws Exception {
    for (Hidden hidden : List.of(new Hidden(), new Shown())) {
      hidden.number = 7;
      hidden.text = "t";

      assertThat(wire.copy(hidden)).usingRecursiveComparison().isEqualTo(hidden);
    }
    assertThat(wire.copy(new Secret(new Point(1)))).isEqualTo(new Secret(new Point(1)));
  }

  static class Base {
    String label = "none";
  }

  static final class Indexed extends Base implements Serializable {
    final List<Point> points = new ArrayList<>();
    transient int count;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      count = points.size();
    }
  }

  static final class Unit implements Serializable {
    static final Unit ONE = new Unit();

    private Object readResolve() {
      return ONE;
    }
  }

  @Test
  void runsHooksAroundWhatIsNotSerializable() throws Exception {
    Indexed indexed = new Indexed();
    indexed.label = "kept";
    indexed.points.add(new Point(1));

    Indexed copy = copyInPlainClass(indexed);

    assertThat(copy.count).isOne();
    assertThat(copy.label).isEqualTo("kept");
    assertThat(copyInPlainClass(new Hooked(new Point(2))).held).isEqualTo(new Point(2));
    assertThat(copyInPlainClass(new External()).value).isOne();
    assertThat(copyInPlainClass(List.of(Unit.ONE, Unit.ONE))).containsOnly(Unit.ONE);
  }

  @Test
  void keepsCyclesAndSharingAcrossHooks() throws Exception {
    Point point = new Point(1);
    AtomicLong counter = new AtomicLong();
    Hooked hooked = new Hooked(Arrays.asList(point, counter));
    point.held = hooked;

    List<Hooked> copy = wire.copy(List.of(hooked, new Hooked(counter)));

    List<?> held = (List<?>) copy.get(0).held;
    assertThat(((Point) held.get(0)).held).isSameAs(copy.get(0));
    assertThat(held.get(1)).isSameAs(copy.get(1).held);
  }

  @Test
  void keepsACycleBackToAWrapper() throws Exception {
    Point point = new Point(1);
    Map<String, Point> wrapper = Collections.unmodifiableMap(new HashMap<>(Map.of("k", point)));
    point.held = wrapper;

    Map<String, Point> copy = wire.copy(wrapper);

    assertThat(copy.get("k").held).isSameAs(copy);
  }
}
