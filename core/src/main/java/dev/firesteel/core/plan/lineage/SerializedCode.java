package dev.firesteel.core.plan.lineage;

import dev.firesteel.core.data.serializer.ChunkedBytes;
import dev.firesteel.core.data.serializer.ClosureSerializer;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Supplier;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;

/**
 * A stage's code on its way to the tasks. A range partitioner has a key for each reducer, so it
 * travels apart: tasks can then share it even if each needs its own copy of the closures.
 *
 * @param ranges empty if the partitioner, if any, is with the rest
 */
public record SerializedCode(ChunkedBytes ranges, ChunkedBytes rest) {

  public static SerializedCode of(StageCode code, ClosureSerializer serializer) {
    // A subclass or a comparator of the program's may share state with the closures.
    return code.partitioner() instanceof RangePartitioner<?, ?> ranges
            && ranges.getClass() == RangePartitioner.class
            && ranges.isOrderedBy(null)
        ? new SerializedCode(
            serializer.serialize(ranges), serializer.serialize(code.withPartitioner(null)))
        : new SerializedCode(ChunkedBytes.of(new byte[0]), serializer.serialize(code));
  }

  public static SerializedCode readFrom(InputStream source) throws IOException {
    byte[] ranges = source.readNBytes(new DataInputStream(source).readInt());
    ChunkedBytes.Output rest = new ChunkedBytes.Output();
    source.transferTo(rest);
    return new SerializedCode(ChunkedBytes.of(ranges), rest.toBytes());
  }

  public void writeTo(OutputStream sink) throws IOException {
    new DataOutputStream(sink).writeInt(Math.toIntExact(ranges.size()));
    ranges.writeTo(sink);
    rest.writeTo(sink);
  }

  /** Gives each task its code. */
  public Supplier<StageCode> copier(ClosureSerializer serializer) {
    Supplier<StageCode> code = serializer.copier(rest);
    if (ranges.size() == 0) {
      return code;
    }
    Supplier<Partitioner> partitioner = serializer.copier(ranges);
    return () -> code.get().withPartitioner(partitioner.get());
  }
}
