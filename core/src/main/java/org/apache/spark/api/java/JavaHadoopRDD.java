package org.apache.spark.api.java;

import java.util.Iterator;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.HadoopRDD;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.ClassTag;

/**
 * The pairs of an InputFormat of Hadoop's {@code mapred} package. The context's methods return one.
 */
public class JavaHadoopRDD<K, V> extends JavaPairRDD<K, V> {
  private static final long serialVersionUID = 1L;

  /** Wraps an RDD. */
  public JavaHadoopRDD(
      HadoopRDD<K, V> rdd, @Nullable ClassTag<K> kClassTag, @Nullable ClassTag<V> vClassTag) {
    super(rdd, kClassTag, vClassTag);
  }

  static <K, V> JavaPairRDD<K, V> wrap(RDD<Tuple2<K, V>> rdd) {
    return new JavaHadoopRDD<>((HadoopRDD<K, V>) rdd, null, null);
  }

  /** Maps partitions with a function that is also given the partition's InputSplit. */
  public <R> JavaRDD<R> mapPartitionsWithInputSplit(
      Function2<InputSplit, Iterator<Tuple2<K, V>>, Iterator<R>> f, boolean preservesPartitioning) {
    return JavaRDD.of(context(), ((HadoopRDD<K, V>) rdd()).withSplits(f));
  }

  /** The default of {@code preservesPartitioning}, for Scala. */
  public boolean mapPartitionsWithInputSplit$default$2() {
    return false;
  }
}
