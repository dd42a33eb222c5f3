package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Hooked;
import dev.firesteel.core.data.serializer.Samples.Point;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Serializers as libraries use them. */
class SerializerInstanceTest {
  private static final ClassTag<Object> ANY = ClassTag.Any();

  static Stream<Serializer> serializers() {
    return Stream.of(new JavaSerializer(), new KryoSerializer(new SparkConf(false)));
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void copiesAnObjectAlsoAfterTravellingItself(Serializer serializer) throws Exception {
    ByteBuffer bytes = serializer.newInstance().serialize(new Holder(Set.of(1)), ANY);
    SerializerInstance other = Wire.javaCopy(serializer).newInstance();

    assertThat(other.deserialize(bytes, ANY)).isEqualTo(new Holder(Set.of(1)));
    assertThat(other.deserialize(bytes, getClass().getClassLoader(), ANY))
        .isEqualTo(new Holder(Set.of(1)));
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void streamsObjectsAndNoticesAMissingEnd(Serializer serializer) {
    SerializerInstance instance = serializer.newInstance();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SerializationStream out = instance.serializeStream(bytes)) {
      out.writeKey("k", ANY).writeValue(null, ANY).flush();
      out.writeAll(CollectionConverters.asScala(List.<Object>of(1, "two").iterator()), ANY);
    }
    IntFunction<DeserializationStream> without =
        cut ->
            instance.deserializeStream(
                new ByteArrayInputStream(bytes.toByteArray(), 0, bytes.size() - cut));

    assertThat(CollectionConverters.asJava(without.apply(0).asIterator().toList()))
        .containsExactly("k", null, 1, "two");
    assertThat(CollectionConverters.asJava(without.apply(0).asKeyValueIterator().toList()))
        .containsExactly(new Tuple2<>("k", null), new Tuple2<>(1, "two"));
    assertThatThrownBy(() -> without.apply(2).asIterator().toList())
        .isInstanceOf(EOFException.class);
  }

  @Test
  void makesAKryoWithTheProgramsRegistrator() {
    SparkConf conf =
        new SparkConf(false).set("spark.kryo.registrator", KryoTest.ByClass.class.getName());
    KryoSerializer serializer = new KryoSerializer(conf);
    Output output = serializer.newKryoOutput();

    serializer
        .newKryo()
        .writeClassAndObject(output, new Hooked(List.of(new Point(1), new Holder(1))));
    Object copy = serializer.newKryo().readClassAndObject(new Input(output.toBytes()));

    assertThat(((Hooked) copy).held)
        .isEqualTo(List.of(new Point(1), new Holder("from the registrator")));
  }
}
