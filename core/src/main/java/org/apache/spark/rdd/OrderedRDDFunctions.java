package org.apache.spark.rdd;

import dev.firesteel.core.plan.operations.Sorting;
import dev.firesteel.core.plan.scalaapi.Orderings;
import java.io.Serializable;
import java.util.Comparator;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/** What an RDD of pairs can do when its keys have an ordering. */
public class OrderedRDDFunctions<K, V, P extends Product2<K, V>> implements Serializable {
  private static final long serialVersionUID = 1L;
  private final RDD<P> self;
  private final @Nullable Comparator<K> order;

  public OrderedRDDFunctions(
      RDD<P> self,
      Ordering<K> ordering,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      @Nullable ClassTag<P> pairTag) {
    this.self = self;
    this.order = Orderings.ofKeys(ordering);
  }

  public RDD<Tuple2<K, V>> sortByKey(boolean ascending, int numPartitions) {
    return self.pairs(
        Sorting.sortByKey(ShuffledRDD.tuplesOf(self), order, ascending, numPartitions));
  }

  public boolean sortByKey$default$1() {
    return true;
  }

  public int sortByKey$default$2() {
    return self.getNumPartitions();
  }

  public RDD<Tuple2<K, V>> repartitionAndSortWithinPartitions(Partitioner partitioner) {
    return self.pairs(Sorting.sortWithinPartitions(ShuffledRDD.tuplesOf(self), partitioner, order));
  }

  public RDD<Tuple2<K, V>> filterByRange(K lower, K upper) {
    return self.pairs(Sorting.filterByRange(ShuffledRDD.tuplesOf(self), order, lower, upper));
  }
}
