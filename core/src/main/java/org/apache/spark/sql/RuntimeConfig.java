package org.apache.spark.sql;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import org.apache.spark.SparkConf;
import scala.Option;

/** A session's settings, which start as its context's. A change does not reach the context. */
public class RuntimeConfig {
  private final SparkConf settings;

  RuntimeConfig(SparkConf settings) {
    this.settings = settings;
  }

  public void set(String key, String value) {
    settings.set(key, value);
  }

  public void set(String key, boolean value) {
    set(key, Boolean.toString(value));
  }

  public void set(String key, long value) {
    set(key, Long.toString(value));
  }

  public void unset(String key) {
    settings.remove(key);
  }

  public boolean contains(String key) {
    return settings.contains(key);
  }

  public String get(String key) {
    return settings.get(key);
  }

  public String get(String key, String defaultValue) {
    return settings.get(key, defaultValue);
  }

  public Option<String> getOption(String key) {
    return settings.getOption(key);
  }

  public scala.collection.immutable.Map<String, String> getAll() {
    return ScalaCollections.immutableMap(settings.getAllAsJavaMap());
  }
}
