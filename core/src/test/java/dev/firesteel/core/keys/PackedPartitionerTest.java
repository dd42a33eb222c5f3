package dev.firesteel.core.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.Settings;
import dev.firesteel.core.serializer.RecordSerializer;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.junit.jupiter.api.Test;

class PackedPartitionerTest {
  record NotSerializable(int number) implements Comparable<NotSerializable> {
    @Override
    public int compareTo(NotSerializable other) {
      return Integer.compare(number, other.number);
    }
  }

  @Test
  void carriesBoundsThatOnlyKryoCanWrite() {
    Settings settings =
        Settings.of(Map.of("spark.serializer", "org.apache.spark.serializer.KryoSerializer"));
    RecordSerializer kryo = new RecordSerializer(settings, getClass()::getClassLoader);
    Partitioner ranges =
        new RangePartitioner<>(
            List.of(new NotSerializable(1), new NotSerializable(5)), null, false);

    for (Partitioner partitioner : List.of(ranges, new HashPartitioner(3))) {
      assertThat(SerializationUtils.clone(PackedPartitioner.pack(partitioner, kryo)).unpack(kryo))
          .isEqualTo(partitioner);
    }
  }
}
