package org.apache.spark.api.java;

import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The companion of {@link JavaPairRDD}, with its implicit conversions. */
public final class JavaPairRDD$ {
  public static final JavaPairRDD$ MODULE$ = new JavaPairRDD$();

  private JavaPairRDD$() {}

  public <K, V> JavaPairRDD<K, V> fromRDD(
      RDD<Tuple2<K, V>> rdd, ClassTag<K> keyTag, ClassTag<V> valueTag) {
    return JavaPairRDD.fromRDD(rdd, keyTag, valueTag);
  }

  public <K, V> JavaPairRDD<K, V> fromJavaRDD(JavaRDD<Tuple2<K, V>> rdd) {
    return JavaPairRDD.fromJavaRDD(rdd);
  }

  public <K, V> RDD<Tuple2<K, V>> toRDD(JavaPairRDD<K, V> rdd) {
    return rdd.rdd();
  }
}
