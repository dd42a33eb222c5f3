package org.apache.spark.rdd;

import dev.firesteel.core.plan.operations.ElementSteps;
import org.apache.spark.WritableFactory;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.math.Numeric;
import scala.math.Ordering;
import scala.reflect.ClassTag;
import scala.runtime.Null$;

/** The implicit conversions that give an RDD the methods that suit its records. */
public final class RDD$ {
  public static final RDD$ MODULE$ = new RDD$();

  private RDD$() {}

  public <K, V> PairRDDFunctions<K, V> rddToPairRDDFunctions(
      RDD<Tuple2<K, V>> rdd,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      @Nullable Ordering<K> ordering) {
    return new PairRDDFunctions<>(rdd, keyTag, valueTag, ordering);
  }

  public <K, V> @Nullable Null$ rddToPairRDDFunctions$default$4(RDD<Tuple2<K, V>> rdd) {
    return null;
  }

  public <K, V> OrderedRDDFunctions<K, V, Tuple2<K, V>> rddToOrderedRDDFunctions(
      RDD<Tuple2<K, V>> rdd, Ordering<K> ordering, ClassTag<K> keyTag, ClassTag<V> valueTag) {
    return new OrderedRDDFunctions<>(rdd, ordering, keyTag, valueTag, null);
  }

  public <T> AsyncRDDActions<T> rddToAsyncRDDActions(RDD<T> rdd, ClassTag<T> tag) {
    return new AsyncRDDActions<>(rdd, tag);
  }

  public <K, V> SequenceFileRDDFunctions<K, V> rddToSequenceFileRDDFunctions(
      RDD<Tuple2<K, V>> rdd,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      WritableFactory<K> keys,
      WritableFactory<V> values) {
    return new SequenceFileRDDFunctions<>(rdd, keys, values);
  }

  public DoubleRDDFunctions doubleRDDToDoubleRDDFunctions(RDD<Double> rdd) {
    return new DoubleRDDFunctions(rdd);
  }

  public <T> DoubleRDDFunctions numericRDDToDoubleRDDFunctions(RDD<T> rdd, Numeric<T> numeric) {
    return new DoubleRDDFunctions(
        RDD.of(
            rdd.context(),
            ElementSteps.mapToDouble(rdd.dataset(), number -> numeric.toDouble(number)),
            double.class));
  }
}
