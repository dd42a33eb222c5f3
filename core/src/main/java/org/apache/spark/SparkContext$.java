package org.apache.spark;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.Map;
import scala.collection.immutable.Seq;

/** The companion of {@link SparkContext}. */
public final class SparkContext$ {
  public static final SparkContext$ MODULE$ = new SparkContext$();

  private SparkContext$() {}

  /** The oldest context that has not stopped. */
  public Option<SparkContext> getActive() {
    return Option.apply(LiveContexts.oldest());
  }

  /** Spark's jars ask for this when a library first reads one of their settings. */
  public scala.collection.immutable.Set<String> VALID_LOG_LEVELS() {
    return ScalaCollections.set(
        List.of("ALL", "DEBUG", "ERROR", "FATAL", "INFO", "OFF", "TRACE", "WARN"));
  }

  public SparkContext getOrCreate() {
    return SparkContext.getOrCreate();
  }

  public SparkContext getOrCreate(SparkConf config) {
    return SparkContext.getOrCreate(config);
  }

  public Option<String> jarOfClass(Class<?> type) {
    return ScalaCollections.<String>seq(List.of(JavaSparkContext.jarOfClass(type))).headOption();
  }

  public Option<String> jarOfObject(Object object) {
    return jarOfClass(object.getClass());
  }

  public @Nullable String $lessinit$greater$default$3() {
    return null;
  }

  public Seq<String> $lessinit$greater$default$4() {
    return ScalaCollections.seq(List.of());
  }

  public Map<String, String> $lessinit$greater$default$5() {
    return ScalaCollections.map(java.util.Map.of());
  }
}
