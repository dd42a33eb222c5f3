package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multimap;
import com.google.common.collect.Table;
import dev.firesteel.core.data.serializer.Samples.Cell;
import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Hooked;
import dev.firesteel.core.data.serializer.Samples.Point;
import dev.firesteel.core.data.serializer.Samples.Sequence;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.Month;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

class BlockDigestTest {
  private static final List<Wire> WIRES = List.of(Wire.standard(), Wire.kryo());

  /** Each new one has another hash, as an enum's constant has in each new JVM. */
  private static final class Key implements Serializable {
    final int number;

    Key(int number) {
      this.number = number;
    }
  }

  private static final class WrittenByHand implements Serializable {
    private final transient Map<Key, Object> table;

    WrittenByHand(Map<Key, Object> table) {
      this.table = table;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      for (Map.Entry<Key, Object> entry : table.entrySet()) {
        out.writeInt(entry.getKey().number);
        out.writeObject(entry.getValue());
      }
    }
  }

  private static Map<Key, Object> table(int shift) {
    Map<Key, Object> table = new HashMap<>();
    for (int i = 0; i < 12; i++) {
      table.put(new Key(i), (i + shift) % 2 == 0 ? new Holder(i / 2) : Month.of(1 + i / 2));
    }
    return table;
  }

  private static final List<Function<Map<Key, Object>, Object>> CONTAINERS =
      List.of(
          table -> table,
          ConcurrentHashMap::new,
          IdentityHashMap::new,
          LinkedHashMap::new,
          Collections::unmodifiableMap,
          Map::copyOf,
          ImmutableMap::copyOf,
          WrittenByHand::new,
          table -> new HashSet<>(pairs(table)),
          table -> Set.copyOf(pairs(table)),
          table -> ImmutableSet.copyOf(pairs(table)),
          table -> HashMultiset.create(pairs(table)),
          table -> CollectionConverters.asScala(pairs(table)).toSet(),
          table -> scala.collection.mutable.HashMap.from(CollectionConverters.asScala(table)),
          table -> {
            Multimap<Key, Object> multimap = HashMultimap.create();
            table.forEach(multimap::put);
            return multimap;
          },
          table -> {
            Table<String, Key, Object> cells = HashBasedTable.create();
            cells.row("row").putAll(table);
            return cells;
          });

  private static final List<UnaryOperator<Object>> PLACES =
      List.of(
          held -> held,
          held -> new Holder(List.of(new Object[] {held}, 1)),
          Hooked::new,
          AtomicReference::new,
          held -> new Tuple2<>(new Hooked(1), new Sequence<>(List.of(held))),
          held -> {
            Cell cell = new Cell(1);
            cell.left = cell;
            cell.right = held;
            return cell;
          });

  private static List<Object> pairs(Map<Key, Object> table) {
    List<Object> pairs = new ArrayList<>();
    table.forEach((key, value) -> pairs.add(new Tuple2<>(key, value)));
    return pairs;
  }

  private static long digest(Wire wire, int bufferBytes, Object... records) throws IOException {
    RecordWriter writer =
        wire.serializer.newDigestingWriter(OutputStream.nullOutputStream(), bufferBytes);
    for (Object record : records) {
      writer.writePair("key", record);
    }
    writer.finish();
    return writer.digest();
  }

  private static long digestAround(Wire wire, Object record) throws IOException {
    return digest(wire, 1024, "before", record, new Holder(Month.MAY));
  }

  @Test
  void theOrderOfAHashTableDoesNotCountButItsContentDoes() throws Exception {
    for (Wire wire : WIRES) {
      for (int kind = 0; kind < CONTAINERS.size(); kind++) {
        for (int place = 0; place < PLACES.size(); place++) {
          Function<Map<Key, Object>, Object> record =
              CONTAINERS.get(kind).andThen(PLACES.get(place));

          assertThat(digestAround(wire, record.apply(table(0))))
              .as("container %d in place %d of wire %d", kind, place, WIRES.indexOf(wire))
              .isEqualTo(digestAround(wire, record.apply(table(0))))
              .isNotEqualTo(digestAround(wire, record.apply(table(1))));
        }
      }
    }
  }

  @Test
  void norDoesItInAClassThatOnlyKryoCarries() throws Exception {
    Wire wire = Wire.kryo();
    List<Long> digests = new ArrayList<>();
    for (int shift : List.of(0, 0, 1)) {
      Point point = new Point(1);
      point.held = Optional.of(table(shift));
      digests.add(digestAround(wire, point));
    }

    assertThat(digests.get(0)).isEqualTo(digests.get(1)).isNotEqualTo(digests.get(2));
  }

  private static final class Selective implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("table", Map.class)
    };

    final Map<Key, Object> table = table(0);
    final Object lock = new Object();
  }

  @Test
  void aFieldThatIsNotWrittenDoesNoHarm() throws Exception {
    assertThat(digestAround(WIRES.get(0), new Selective()))
        .isEqualTo(digestAround(WIRES.get(0), new Selective()));
  }

  @Test
  void theOrderOfCollidingKeysDoesNotCountAndIsKept() throws Exception {
    Set<String> one = new HashSet<>(List.of("Aa", "BB"));
    Set<String> other = new HashSet<>(List.of("BB", "Aa"));
    for (Wire wire : WIRES) {
      assertThat(digestAround(wire, one)).isEqualTo(digestAround(wire, other));
      assertThat(wire.copy(other)).containsExactly("BB", "Aa");
    }
  }

  @Test
  void theOrderOfRecordsAndListsCounts() throws Exception {
    Wire wire = Wire.standard();
    Object table = table(0);

    assertThat(
            List.of(
                digest(wire, 1024, 1, 2, table, 3, List.of(4, 5)),
                digest(wire, 1024, 2, 1, table, 3, List.of(4, 5)),
                digest(wire, 1024, 1, 2, 3, table, List.of(4, 5)),
                digest(wire, 1024, 1, 2, table, List.of(4, 5), 3),
                digest(wire, 1024, 1, 2, table, 3, List.of(5, 4))))
        .doesNotHaveDuplicates();
  }

  @Test
  void aLargeObjectThatASpillHasCopiedCountsAsTheSame() throws Exception {
    long[] table = new long[1000];
    for (Wire wire : WIRES) {
      for (UnaryOperator<Object> place : PLACES) {
        assertThat(digest(wire, 1024, 1, place.apply(table), place.apply(table), new Holder(2)))
            .isEqualTo(
                digest(
                    wire, 1024, 1, place.apply(table), place.apply(table.clone()), new Holder(2)))
            .isNotEqualTo(
                digest(
                    wire, 1024, 1, place.apply(table), place.apply(new long[999]), new Holder(2)));
      }
    }
  }

  @Property(tries = 40, seed = "3")
  void theBufferDoesNotCount(@ForAll long seed) throws Exception {
    RandomGraphs graphs = new RandomGraphs(seed);
    int steady = Math.floorMod(seed, 500);
    Object[] records =
        IntStream.range(0, steady + 20)
            .mapToObj(i -> i < steady ? "r" + i : graphs.next())
            .toArray();

    assertThat(digest(WIRES.get(0), 1024, records))
        .isEqualTo(digest(WIRES.get(0), 32_768, records));
  }
}
