package org.apache.spark.rdd;

import dev.firesteel.core.plan.files.HadoopFormats;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.scalaapi.ScalaFunctions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** What an InputFormat of Hadoop's {@code mapred} package reads. */
public class HadoopRDD<K, V> extends InputFormatRDD<K, V> {
  private static final long serialVersionUID = 1L;

  public HadoopRDD(
      SparkContext context,
      JobConf conf,
      Class<? extends InputFormat<K, V>> format,
      Class<K> keyClass,
      Class<V> valueClass,
      int minPartitions) {
    super(
        context,
        conf,
        HadoopFormats.of(context.lineage())
            .readOld(context.lineage(), conf, null, format, minPartitions));
  }

  private HadoopRDD(
      SparkContext context, Dataset<Tuple2<K, V>> records, @Nullable Configuration conf) {
    super(context, records, conf);
  }

  /** Wraps what {@link HadoopFormats} read. Not part of Spark's API. */
  public static <K, V> RDD<Tuple2<K, V>> reading(
      SparkContext context, Dataset<Tuple2<K, V>> records, @Nullable JobConf conf) {
    return new HadoopRDD<>(context, records, conf);
  }

  public <U> RDD<U> mapPartitionsWithInputSplit(
      Function2<InputSplit, Iterator<Tuple2<K, V>>, Iterator<U>> f,
      boolean preservesPartitioning,
      ClassTag<U> tag) {
    return tagged(withSplits(ScalaFunctions.overPartitionWith(f)), tag);
  }

  public boolean mapPartitionsWithInputSplit$default$2() {
    return false;
  }
}
