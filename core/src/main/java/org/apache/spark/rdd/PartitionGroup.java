package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Part;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.Partition;
import scala.Option;
import scala.collection.mutable.ArrayBuffer;
import scala.jdk.javaapi.CollectionConverters;

/** Partitions that a {@link PartitionCoalescer} joins into one, and the host that it prefers. */
public class PartitionGroup {
  private final Option<String> prefLoc;
  private final ArrayBuffer<Partition> partitions = new ArrayBuffer<>();

  public PartitionGroup(Option<String> prefLoc) {
    this.prefLoc = prefLoc;
  }

  public Option<String> prefLoc() {
    return prefLoc;
  }

  public ArrayBuffer<Partition> partitions() {
    return partitions;
  }

  public int numPartitions() {
    return partitions.length();
  }

  static <T> Dataset<T> coalesce(RDD<T> parent, int maxPartitions, PartitionCoalescer coalescer) {
    Layout layout =
        sizes ->
            Arrays.stream(coalescer.coalesce(maxPartitions, parent))
                .map(PartitionGroup::toPart)
                .toList();
    return parent.dataset().lineage().concatenate(List.of(parent.dataset()), layout, null);
  }

  private Part toPart() {
    return new Part(
        CollectionConverters.asJava(partitions).stream()
            .map(partition -> new Part.Input(0, partition.index()))
            .toList(),
        List.of(),
        prefLoc.isEmpty() ? List.of() : List.of(prefLoc.get()));
  }
}
