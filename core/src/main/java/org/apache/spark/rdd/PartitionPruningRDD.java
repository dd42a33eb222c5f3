package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Part;
import dev.firesteel.core.plan.scalaapi.ClassTags;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.reflect.ClassTag;

/** Those partitions of an RDD whose index passes a test. The others are never computed. */
public class PartitionPruningRDD<T> extends ComposedRDD<T> {
  private static final long serialVersionUID = 1L;
  private transient @Nullable Dataset<T> pruned;

  public PartitionPruningRDD(
      RDD<T> prev, Function1<Object, Object> keepsPartition, ClassTag<T> tag) {
    super(prev.context(), ClassTags.classOf(tag));
    List<Part> kept = new ArrayList<>();
    for (int index = 0; index < prev.getNumPartitions(); index++) {
      if ((Boolean) keepsPartition.apply(index)) {
        kept.add(Part.reading(List.of(new Part.Input(0, index))));
      }
    }
    pruned = context().lineage().concatenate(List.of(prev.dataset()), sizes -> kept, null);
  }

  public static <T> PartitionPruningRDD<T> create(
      RDD<T> rdd, Function1<Object, Object> keepsPartition) {
    return new PartitionPruningRDD<>(rdd, keepsPartition, rdd.elementClassTag());
  }

  @Override
  public void clearDependencies() {
    super.clearDependencies();
    pruned = null;
  }

  @Override
  Dataset<T> compose() {
    return Objects.requireNonNull(pruned);
  }
}
