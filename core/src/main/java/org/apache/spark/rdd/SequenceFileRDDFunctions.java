package org.apache.spark.rdd;

import dev.firesteel.core.plan.files.HadoopFormats;
import java.io.Serializable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.spark.WritableFactory;
import org.apache.spark.api.java.function.Function;
import scala.Option;
import scala.Tuple2;

/** Saves pairs whose keys and values can become Hadoop's Writables. */
public class SequenceFileRDDFunctions<K, V> implements Serializable {
  private static final long serialVersionUID = 1L;
  private final RDD<Tuple2<K, V>> self;
  private final WritableFactory<K> keys;
  private final WritableFactory<V> values;

  SequenceFileRDDFunctions(
      RDD<Tuple2<K, V>> self, WritableFactory<K> keys, WritableFactory<V> values) {
    this.self = self;
    this.keys = keys;
    this.values = values;
  }

  public void saveAsSequenceFile(String path, Option<Class<? extends CompressionCodec>> codec) {
    Function<K, Writable> key = keys.convert();
    Function<V, Writable> value = values.convert();
    HadoopFormats.of(self.dataset().lineage())
        .saveOld(
            self.dataset()
                .map(pair -> new Tuple2<>(key.call(pair._1()), value.call(pair._2())), false),
            null,
            new HadoopFormats.Target(
                path, keys.writableClass(), values.writableClass(), SequenceFileOutputFormat.class),
            codec.isEmpty() ? null : codec.get());
  }

  public Option<Class<? extends CompressionCodec>> saveAsSequenceFile$default$2() {
    return Option.empty();
  }
}
