package org.apache.spark;

import java.io.Serializable;
import org.apache.spark.api.java.function.Function;
import scala.Tuple2;

/** How {@code sequenceFile} turns one of Hadoop's Writables into a Scala value. */
public record WritableConverter<T>(Function<Object, T> convert) implements Serializable {
  static <K, V> Function<Tuple2<Object, Object>, Tuple2<K, V>> ofPairs(
      WritableConverter<K> keys, WritableConverter<V> values) {
    return pair -> new Tuple2<>(keys.convert.call(pair._1()), values.convert.call(pair._2()));
  }
}
