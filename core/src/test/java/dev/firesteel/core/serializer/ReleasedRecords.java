package dev.firesteel.core.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Range;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URI;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.Month;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.builder.EqualsBuilder;
import org.apache.hadoop.io.Writable;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.KryoRegistrator;
import scala.Tuple2;
import scala.Tuple3;

/**
 * The records in the checkpoints that release 0.1.0 wrote, by running {@link #main}. The stored
 * bytes name these classes and follow their fields, so neither may change.
 */
public final class ReleasedRecords {
  private ReleasedRecords() {}

  abstract static class ByFields {
    @Override
    public boolean equals(Object other) {
      return EqualsBuilder.reflectionEquals(this, other);
    }

    @Override
    public int hashCode() {
      return 1;
    }
  }

  record Row(long id, String name, Object extra) implements Serializable {}

  static final class Bean extends ByFields implements Serializable {
    private static final long serialVersionUID = 1;
    int count = 3;
    double[] weights = {0.5, -1};
  }

  static final class Checked extends ByFields implements Serializable {
    private static final long serialVersionUID = 1;
    String text;

    Checked(String text) {
      this.text = text;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
    }
  }

  public static final class External extends ByFields implements Externalizable {
    private static final long serialVersionUID = 1;
    int value;

    public External() {}

    External(int value) {
      this.value = value;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeInt(value);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      value = in.readInt();
    }
  }

  static final class Count extends ByFields implements Writable {
    int value;

    Count() {}

    Count(int value) {
      this.value = value;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(value);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      value = in.readInt();
    }
  }

  static final class Plain extends ByFields {
    final Object held;

    Plain(Object held) {
      this.held = held;
    }
  }

  static final class Bag extends AbstractList<Object> {
    private final List<Object> elements = new ArrayList<>();

    @Override
    public boolean add(Object element) {
      return elements.add(element);
    }

    @Override
    public Object get(int index) {
      return elements.get(index);
    }

    @Override
    public int size() {
      return elements.size();
    }
  }

  record Celsius(int degrees) {}

  static final class Registrator implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(Checked.class);
      kryo.register(
          Celsius.class,
          new Serializer<Celsius>() {
            @Override
            public void write(Kryo kryo, Output output, Celsius value) {
              output.writeInt(value.degrees());
            }

            @Override
            public Celsius read(Kryo kryo, Input input, Class<? extends Celsius> type) {
              return new Celsius(input.readInt());
            }
          });
    }
  }

  public static SparkConf conf(String kind) {
    SparkConf conf = new SparkConf(false).setMaster("local[1]").setAppName("released");
    if (kind.startsWith("kryo")) {
      conf.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    }
    if (kind.equals("kryo-registered")) {
      conf.set("spark.kryo.registrator", Registrator.class.getName());
      conf.set("spark.kryo.classesToRegister", Plain.class.getName());
    }
    return conf;
  }

  public static List<Object> values(String kind) {
    List<Object> values = new ArrayList<>(serializable());
    if (kind.startsWith("kryo")) {
      serializable().forEach(value -> values.add(new Plain(value)));
      Plain plain = new Plain(1);
      Bag bag = new Bag();
      bag.add(plain);
      Collections.addAll(
          values,
          new Celsius(21),
          bag,
          Optional.of(plain),
          List.of(plain, plain),
          Map.of("k", plain, "l", new Checked("in a map")),
          Collections.unmodifiableList(new ArrayList<>(List.of(plain))),
          ImmutableList.of(plain, new Plain(2)));
    }
    return values;
  }

  private static List<Object> serializable() {
    Row shared = new Row(2, "shared", null);
    return List.of(
        1L,
        "caf\u00e9 \u20ac",
        "long ".repeat(300),
        new Row(1, "row", List.of(shared, shared)),
        new Bean(),
        new Checked("hooked"),
        new External(7),
        new Count(5),
        Month.MAY,
        new BigDecimal("1.10"),
        new UUID(1, 2),
        LocalDate.of(2024, 2, 29),
        ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]"),
        Period.ofDays(3),
        new Timestamp(1_700_000_000_123L),
        URI.create("file:/a"),
        BitSet.valueOf(new long[] {5}),
        Arrays.asList(1, null, 2.5),
        Set.of(1, 2, 3),
        new HashSet<>(List.of(Month.MAY, Month.JUNE)),
        new HashMap<>(Map.of(Month.MAY, shared, Month.JUNE, shared)),
        new LinkedHashMap<>(Map.of("a", 1)),
        new TreeMap<>(Map.of(1, "a", 2, "b")),
        new EnumMap<>(Map.of(Month.MAY, 1)),
        new ConcurrentHashMap<>(Map.of("a", shared)),
        ImmutableMap.of("a", 1, "b", 2),
        Range.closedOpen(1, 5),
        new Tuple3<>(1, "b", 3.0),
        new scala.Tuple2$mcID$sp(1, 2.5),
        scala.Option.apply("some"),
        scala.math.BigInt.apply(12),
        scala.math.BigDecimal.exact("1.50"));
  }

  /** Each value alone in a group, keyed by its position. Arguments: the kind and a folder. */
  public static void main(String[] args) {
    String kind = args[0];
    try (JavaSparkContext context = new JavaSparkContext(conf(kind))) {
      context.setCheckpointDir(args[1]);
      JavaPairRDD<Long, Iterable<Object>> groups =
          context
              .parallelize(values(kind), 1)
              .zipWithIndex()
              .mapToPair(Tuple2::swap)
              .groupByKey(new HashPartitioner(2));
      groups.checkpoint();
      groups.count();
    }
  }
}
