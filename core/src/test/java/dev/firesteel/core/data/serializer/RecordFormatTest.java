package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.firesteel.core.data.serializer.Samples.Color;
import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Hooked;
import dev.firesteel.core.data.serializer.Samples.Sequence;
import dev.firesteel.core.data.serializer.Samples.WideCell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.StreamCorruptedException;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class RecordFormatTest {
  private final Wire wire = Wire.standard();

  /** If this fails, stored checkpoints no longer read: raise FORMAT_VERSION with the new bytes. */
  @Test
  void theBytesOfThisVersionNeverChange() throws Exception {
    int[] shared = {1};
    byte[] bytes =
        wire.block(
            new Tuple2<>(-1L, 300),
            null,
            "\u00e9",
            "\u20ac",
            1.5,
            new Tuple2<>(shared, shared),
            List.of(true, 'c', (byte) 1, (short) 2, 3f),
            new TreeMap<>(Map.of(1, new BigDecimal("2.5"))),
            LocalDate.of(1970, 1, 2),
            new Holder(Color.GREEN),
            new Holder(new Sequence<>(List.of(0))),
            new Hooked[0],
            new AtomicInteger(1));

    assertThat(RecordSerializer.FORMAT_VERSION).isEqualTo(2);
    assertThat(HexFormat.of().formatHex(bytes))
        .isEqualTo(
            "0c21011a5802020a01e90b01ac2009000000000000f83f0c3401010000000d004600050407630005"
                + "0106020008000040404c0119026100013201026601020e0a316465762e66697265737465656c2e63"
                + "6f72652e646174612e73657269616c697a65722e53616d706c657324486f6c6465727c532b3ac28e"
                + "ff640e0a306465762e66697265737465656c2e636f72652e646174612e73657269616c697a65722e"
                + "53616d706c657324436f6c6f7293afb264532c3504010f001318010e0a345b4c6465762e66697265"
                + "737465656c2e636f72652e646174612e73657269616c697a65722e53616d706c657324486f6f6b65"
                + "643bba44b8640000000000117372ffffffff00296a6176612e7574696c2e636f6e63757272656e74"
                + "2e61746f6d69632e41746f6d6963496e7465676572563f5ecc8c6c168a02000149000576616c7565"
                + "28b2ac277872ffffffff00106a6176612e6c616e672e4e756d62657286ac951d0b94e08b0200003e"
                + "c1b19d787000000001797001");
  }

  @Test
  void theOrderOfBuiltInCodecsNeverChanges() {
    assertThat(PrimitiveArrayCodec.ALL)
        .hasToString("[BYTES, BOOLEANS, CHARS, SHORTS, INTS, LONGS, FLOATS, DOUBLES]");
    assertThat(ContainerCodec.ALL)
        .hasToString(
            "[TUPLE, ARRAY_LIST, LINKED_LIST, ARRAY_DEQUE, ARRAY_AS_LIST, SINGLETON_LIST, IMMUTABLE_LIST,"
                + " HASH_SET, LINKED_HASH_SET, TREE_SET, HASH_MAP, LINKED_HASH_MAP, TREE_MAP]");
    assertThat(ValueCodec.ALL)
        .hasToString(
            "[BIG_INTEGER, BIG_DECIMAL, UNIQUE_ID, DATE, INSTANT, DURATION, LOCAL_DATE, LOCAL_TIME,"
                + " LOCAL_DATE_TIME, OFFSET_DATE_TIME, ZONED_DATE_TIME, EMPTY_LIST, EMPTY_SET, EMPTY_MAP, REVERSE_ORDER]");
  }

  @Property(tries = 60, seed = "7")
  void bytesDependNeitherOnTheBufferNorOnEarlierBlocks(@ForAll long seed) throws Exception {
    Object[] records = Stream.generate(new RandomGraphs(seed)::next).limit(60).toArray();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    RecordWriter writer = wire.serializer.newDigestingWriter(bytes, 1024);
    for (int round = 0; round < 2; round++) {
      bytes.reset();
      for (Object record : records) {
        writer.write(record);
      }
      writer.finish();
    }

    assertThat(bytes.toByteArray()).isEqualTo(Wire.standard().blockFor(RecordUse.STORAGE, records));
  }

  @Test
  void bytesDoNotDependOnWhichStringsAndBoxesAreOneObject() throws Exception {
    String text = "t".repeat(100);
    Long number = 1000L;
    for (Wire each : List.of(wire, Wire.kryo())) {
      for (Object last : List.of("codecs", new Hooked(1))) {
        assertThat(each.block(List.of(text, text, "s", "s", number, number, last)))
            .isEqualTo(
                each.block(
                    List.of(text, new String(text), "s", new String("s"), 1000L, 1000L, last)));
      }
    }
  }

  @Test
  void aBlockCostsOneByteAndAnEmptyOneNone() throws Exception {
    assertThat(wire.block()).isEmpty();
    assertThat(wire.block(0)).hasSize(2);
  }

  @Test
  void readsFromASourceThatGivesOneByteAtATime() throws Exception {
    Object[] records = {"x".repeat(300), Long.MAX_VALUE, Set.of(1), new Holder(2.5)};
    InputStream trickle =
        new ByteArrayInputStream(wire.block(records)) {
          @Override
          public int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, 1));
          }
        };
    RecordReader reader = wire.serializer.newReader(trickle);

    for (Object record : records) {
      assertThat(reader.read()).isEqualTo(record);
    }
    assertThat(reader.hasNext()).isFalse();
  }

  @Test
  void aLargeArrayReachesTheSinkUncopied() throws Exception {
    byte[] large = new byte[1 << 20];
    List<byte[]> passed = new ArrayList<>();
    OutputStream sink =
        new ByteArrayOutputStream() {
          @Override
          public void write(byte[] bytes, int offset, int length) {
            passed.add(bytes);
          }
        };

    wire.serializer.newWriter(sink).writePair("key", large);

    assertThat(passed).last().isSameAs(large);
  }

  @Test
  void aRecordCanFallBackAfterItsStartHasLeftTheWriter() throws Exception {
    Object record = List.of(new Holder("x".repeat(100_000)), Set.of(1));

    for (Wire each : List.of(wire, Wire.kryo())) {
      assertThat(each.read(each.block(record, new Holder(2))))
          .containsExactly(record, new Holder(2));
    }
  }

  @Test
  void neitherEndRetainsARecord() throws Exception {
    for (Wire each : List.of(wire, Wire.kryo())) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      RecordWriter writer = each.serializer.newWriter(bytes);
      List<WeakReference<Object>> records = new ArrayList<>();
      writer.write(watched(new Holder(1), records));
      writer.write(watched(new Hooked(1), records));
      writer.finish();
      RecordReader reader =
          each.serializer.newReader(new ByteArrayInputStream(bytes.toByteArray()));
      watched(reader.read(), records);
      watched(reader.read(), records);

      await()
          .until(
              () -> {
                System.gc();
                return records.stream().allMatch(record -> record.refersTo(null));
              });
      writer.finish();
      assertThat(reader.hasNext()).isFalse();
    }
  }

  private static Object watched(Object record, List<WeakReference<Object>> records) {
    records.add(new WeakReference<>(record));
    return record;
  }

  @Test
  void everyTruncationIsAnIOException() throws Exception {
    Object[] records = {new Tuple2<>("k", new WideCell(9)), new Hooked(List.of(1)), new double[3]};
    for (Wire each : List.of(wire, Wire.kryo())) {
      byte[] whole = each.block(records);
      for (int length = 1; length < whole.length; length++) {
        byte[] part = Arrays.copyOf(whole, length);
        assertThatThrownBy(() -> each.read(part)).isInstanceOf(IOException.class);
      }
    }
  }

  @Test
  void damageGivesRecordsOrAnIOException() throws Exception {
    byte[] whole =
        wire.block(
            new Tuple2<>("k", new WideCell(9)),
            List.of(Color.RED, LocalDate.EPOCH, new long[2]),
            new String[] {"a"},
            new Hooked("h"));
    int refused = 0;
    for (int position = 0; position < whole.length; position++) {
      for (int mask : new int[] {1, 0x10, 0xff}) {
        byte[] damaged = whole.clone();
        damaged[position] ^= (byte) mask;
        Throwable failure = catchThrowable(() -> wire.read(damaged));
        if (failure != null) {
          assertThat(failure).isInstanceOf(IOException.class);
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(whole.length);
  }

  @Test
  void refusesAHugeLengthAndEndlessNesting() {
    byte[] huge = {Tag.PRIMITIVE_ARRAY + 5, -1, -1, -1, -1, 0x7f, 0, 0, 0, 0};
    byte[] nested = new byte[1 << 20];
    Arrays.fill(nested, (byte) Tag.CONTAINER);

    assertThatThrownBy(() -> wire.read(huge)).isInstanceOf(StreamCorruptedException.class);
    assertThatThrownBy(() -> wire.read(nested)).isInstanceOf(IOException.class);
  }

  @Test
  void failuresOfSinksAndSourcesPassUnchanged() throws Exception {
    Object record = new AtomicReference<>(new Holder("x".repeat(100_000)));
    for (Wire each : List.of(wire, Wire.kryo())) {
      for (Exception failure :
          List.of(new IOException("disk full"), new IllegalStateException("killed"))) {
        OutputStream sink =
            new OutputStream() {
              @Override
              public void write(int value) {
                throw ExceptionUtils.asRuntimeException(failure);
              }
            };
        InputStream broken =
            new InputStream() {
              @Override
              public int read() {
                throw ExceptionUtils.asRuntimeException(failure);
              }
            };
        InputStream source =
            new SequenceInputStream(
                new ByteArrayInputStream(each.block(record), 0, 50_000), broken);

        assertThatThrownBy(() -> each.serializer.newWriter(sink).write(record)).isSameAs(failure);
        assertThatThrownBy(() -> each.serializer.deserialize(source)).isSameAs(failure);
      }
    }
  }
}
