package org.apache.spark.rdd;

import dev.firesteel.core.plan.files.HadoopFormats;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.scalaapi.ScalaFunctions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.spark.SparkContext;
import scala.Function2;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** What an InputFormat of Hadoop's {@code mapreduce} package reads. */
public class NewHadoopRDD<K, V> extends InputFormatRDD<K, V> {
  private static final long serialVersionUID = 1L;

  public NewHadoopRDD(
      SparkContext context,
      Class<? extends InputFormat<K, V>> format,
      Class<K> keyClass,
      Class<V> valueClass,
      Configuration conf) {
    super(
        context,
        conf,
        HadoopFormats.of(context.lineage()).readNew(context.lineage(), conf, null, format));
  }

  private NewHadoopRDD(SparkContext context, Dataset<Tuple2<K, V>> records, Configuration conf) {
    super(context, records, conf);
  }

  /** Wraps what {@link HadoopFormats} read. Not part of Spark's API. */
  public static <K, V> RDD<Tuple2<K, V>> reading(
      SparkContext context, Dataset<Tuple2<K, V>> records, Configuration conf) {
    return new NewHadoopRDD<>(context, records, conf);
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
