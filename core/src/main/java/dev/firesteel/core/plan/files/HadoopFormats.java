package dev.firesteel.core.plan.files;

import dev.firesteel.core.data.io.HadoopBridge;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Lineage;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Datasets through Hadoop's InputFormats and OutputFormats, as the bridge module gives them. "Old"
 * is the package {@code mapred}, and "new" is {@code mapreduce}. Each method copies the
 * configuration that it is given, and takes the context's where it is given none.
 */
public interface HadoopFormats {
  /** What a save to a path writes, and with which OutputFormat. */
  record Target(String path, Class<?> keyClass, Class<?> valueClass, Class<?> format) {}

  /** Loads the bridge, or says what to add. */
  static HadoopFormats of(Lineage lineage) {
    return HadoopBridge.load(
        HadoopFormats.class, lineage.services().files().userClasses(), "This call");
  }

  /** Reads the path, or without one what the configuration names. */
  <K, V> Dataset<Tuple2<K, V>> readOld(
      Lineage lineage,
      @Nullable JobConf conf,
      @Nullable String path,
      Class<?> format,
      int minPartitions);

  <K, V> Dataset<Tuple2<K, V>> readNew(
      Lineage lineage, Configuration conf, @Nullable String path, Class<?> format);

  <K, V> Dataset<Tuple2<K, V>> sequenceFile(Lineage lineage, String path, int minPartitions);

  /**
   * For a dataset that one of these methods read: each partition's InputSplit, as its one record.
   */
  <S> Dataset<S> splitsOf(Dataset<?> read, Configuration conf);

  /** Writes to the target, or without one where the configuration says. */
  <K, V> void saveOld(
      Dataset<Tuple2<K, V>> pairs,
      @Nullable JobConf conf,
      @Nullable Target target,
      @Nullable Class<?> codec);

  <K, V> void saveNew(
      Dataset<Tuple2<K, V>> pairs, @Nullable Configuration conf, @Nullable Target target);
}
