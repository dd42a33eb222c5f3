package org.apache.spark;

import org.apache.spark.internal.config.ConfigEntry;
import scala.Option;
import scala.Tuple2;

/** The part of {@link SparkConf} that reads settings. */
public interface ReadOnlySparkConf {
  boolean contains(String key);

  String get(String key);

  String get(String key, String defaultValue);

  <T> T get(ConfigEntry<T> entry);

  Option<String> getOption(String key);

  Tuple2<String, String>[] getAll();

  boolean getBoolean(String key, boolean defaultValue);

  int getInt(String key, int defaultValue);

  long getLong(String key, long defaultValue);

  double getDouble(String key, double defaultValue);
}
