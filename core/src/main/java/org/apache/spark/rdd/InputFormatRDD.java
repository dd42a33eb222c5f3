package org.apache.spark.rdd;

import dev.firesteel.core.plan.files.HadoopFormats;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Zips;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** What {@link HadoopRDD} and {@link NewHadoopRDD} share: a partition for each InputSplit. */
public abstract class InputFormatRDD<K, V> extends ComposedRDD<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;
  private final transient Dataset<Tuple2<K, V>> records;
  private final transient @Nullable Configuration conf;

  /** For an object that a program constructs, whose class may override how it is computed. */
  InputFormatRDD(SparkContext context, Configuration conf, Dataset<Tuple2<K, V>> records) {
    super(context, Tuple2.class);
    this.records = records;
    this.conf = conf;
  }

  InputFormatRDD(
      SparkContext context, Dataset<Tuple2<K, V>> records, @Nullable Configuration conf) {
    super(context, records, Tuple2.class);
    this.records = records;
    this.conf = conf;
  }

  public Configuration getConf() {
    return conf == null ? context().hadoopConfiguration() : conf;
  }

  @Override
  final Dataset<Tuple2<K, V>> compose() {
    return records;
  }

  /** Maps each partition together with its split. Not part of Spark's API. */
  public final <S, U> Dataset<U> withSplits(
      org.apache.spark.api.java.function.Function2<
              S, java.util.Iterator<Tuple2<K, V>>, java.util.Iterator<U>>
          function) {
    Dataset<S> splits = HadoopFormats.of(records.lineage()).splitsOf(records, getConf());
    return Zips.zipPartitions(
        splits, dataset(), (split, pairs) -> function.call(split.next(), pairs));
  }
}
