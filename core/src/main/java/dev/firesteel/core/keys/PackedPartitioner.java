package dev.firesteel.core.keys;

import dev.firesteel.core.serializer.RecordSerializer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.jspecify.annotations.Nullable;

/**
 * A partitioner as it travels with a stage's code. The bounds of ranges are keys, which perhaps
 * only Kryo can carry, so they travel as records do.
 */
public record PackedPartitioner(Partitioner partitioner, byte @Nullable [] bounds)
    implements Serializable {
  public static PackedPartitioner pack(Partitioner partitioner, RecordSerializer serializer) {
    if (!(partitioner instanceof RangePartitioner<?, ?> ranges)
        || ranges.getClass() != RangePartitioner.class) {
      return new PackedPartitioner(partitioner, null);
    }
    try {
      byte[] bounds = serializer.serialize(new ArrayList<>(ranges.bounds())).toArray();
      return new PackedPartitioner(ranges.withBounds(List.of()), bounds);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  @SuppressWarnings("unchecked")
  public Partitioner unpack(RecordSerializer serializer) {
    if (bounds == null) {
      return partitioner;
    }
    try {
      Object keys =
          Objects.requireNonNull(serializer.deserialize(new ByteArrayInputStream(bounds)));
      return ((RangePartitioner<Object, ?>) partitioner).withBounds((List<Object>) keys);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }
}
