package org.apache.spark.api.java;

import dev.firesteel.core.plan.files.FileInputs;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.operations.Unions;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.io.Closeable;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.ReadOnlySparkConf;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.resource.ResourceInformation;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A program's connection to the engine, and the source of its RDDs. Threads may share one, and
 * several can run in one JVM. Close it to release its executors.
 *
 * <p>An input path is a file, a folder, a glob, or several of those with commas between them. It is
 * first looked at when the RDD's partitions are needed.
 */
public class JavaSparkContext implements Closeable {
  private final SparkContext sc;

  /** Wraps a context that is running. */
  public JavaSparkContext(SparkContext sc) {
    this.sc = sc;
  }

  /** Starts a context from the system properties, as set by {@code spark-submit}. */
  public JavaSparkContext() {
    this(new SparkContext());
  }

  /** Starts a context with a copy of these settings. */
  public JavaSparkContext(SparkConf conf) {
    this(new SparkContext(conf));
  }

  /** Starts a context on a master, such as {@code local[4]} or {@code spark://host:7077}. */
  public JavaSparkContext(String master, String appName) {
    this(new SparkContext(master, appName));
  }

  /** Starts a context on a master, with further settings. */
  public JavaSparkContext(String master, String appName, SparkConf conf) {
    this(new SparkContext(master, appName, conf));
  }

  /** Starts a context whose tasks need a jar. */
  public JavaSparkContext(
      String master, String appName, @Nullable String sparkHome, String jarFile) {
    this(master, appName, sparkHome, new String[] {jarFile});
  }

  /** Starts a context whose tasks need some jars. */
  public JavaSparkContext(
      String master, String appName, @Nullable String sparkHome, String[] jars) {
    this(master, appName, sparkHome, jars, Map.of());
  }

  /** Starts a context whose tasks need some jars, and whose executors need some variables. */
  public JavaSparkContext(
      String master,
      String appName,
      @Nullable String sparkHome,
      String[] jars,
      Map<String, String> environment) {
    this(master, appName, SparkContext.confOf(sparkHome, jars, environment));
  }

  /** Wraps a context. */
  public static JavaSparkContext fromSparkContext(SparkContext sc) {
    return new JavaSparkContext(sc);
  }

  /** Unwraps a context. */
  public static SparkContext toSparkContext(JavaSparkContext jsc) {
    return jsc.sc();
  }

  /** Returns the path of the jar that the class came from, or nothing if it came from no jar. */
  public static String[] jarOfClass(Class<?> cls) {
    URL classFile = cls.getResource("/" + cls.getName().replace('.', '/') + ".class");
    if (classFile == null || !classFile.toString().startsWith("jar:file:")) {
      return new String[0];
    }
    String inJar = classFile.getPath();
    return new String[] {Path.of(URI.create(inJar.substring(0, inJar.indexOf("!/")))).toString()};
  }

  /** Returns {@link #jarOfClass} of the object's class. */
  public static String[] jarOfObject(Object obj) {
    return jarOfClass(obj.getClass());
  }

  /** Returns the context that this object wraps. */
  public SparkContext sc() {
    return sc;
  }

  /** Returns a copy of the settings. */
  public SparkConf getConf() {
    return sc.getConf();
  }

  /** Returns the settings, without a copy. */
  public ReadOnlySparkConf getReadOnlyConf() {
    return sc.getReadOnlyConf();
  }

  /** Returns the master URL. */
  public String master() {
    return sc.master();
  }

  /** Returns the application's name. */
  public String appName() {
    return sc.appName();
  }

  /** Tells whether tasks run in this JVM. */
  public Boolean isLocal() {
    return sc.isLocal();
  }

  /** Returns the user who runs the application. */
  public String sparkUser() {
    return sc.sparkUser();
  }

  /** Returns when the context started, in milliseconds since 1970. */
  public Long startTime() {
    return sc.startTime();
  }

  /** Returns the version of Spark whose API this is. */
  public String version() {
    return sc.version();
  }

  /** Returns the number of partitions that {@link #parallelize(List)} makes. */
  public Integer defaultParallelism() {
    return sc.defaultParallelism();
  }

  /** Returns the least number of partitions that {@link #textFile(String)} aims for. */
  public Integer defaultMinPartitions() {
    return sc.defaultMinPartitions();
  }

  /** Returns the driver's special resources, such as GPUs. */
  public Map<String, ResourceInformation> resources() {
    return sc().resourcesJMap();
  }

  /** Returns the jars that have been added for tasks. */
  public List<String> jars() {
    return sc.artifacts().jars();
  }

  /** Returns {@code spark.home}, or else {@code SPARK_HOME}, if either is set. */
  public Optional<String> getSparkHome() {
    return Optional.ofNullable(sc.getConf().get("spark.home", System.getenv("SPARK_HOME")));
  }

  /** Returns a view of the progress of jobs and stages. */
  public JavaSparkStatusTracker statusTracker() {
    return new JavaSparkStatusTracker(sc.statusStore());
  }

  /** Makes an RDD of the list's items, in {@link #defaultParallelism} partitions. */
  public <T> JavaRDD<T> parallelize(List<T> list) {
    return parallelize(list, defaultParallelism());
  }

  /** Makes an RDD of the list's items, in order, cut into slices of nearly equal length. */
  public <T> JavaRDD<T> parallelize(List<T> list, int numSlices) {
    return JavaRDD.of(sc, sc.lineage().parallelize(list, numSlices));
  }

  /** Makes an RDD of pairs, in {@link #defaultParallelism} partitions. */
  public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> list) {
    return parallelizePairs(list, defaultParallelism());
  }

  /** Makes an RDD of pairs, in that many partitions. */
  public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> list, int numSlices) {
    return JavaPairRDD.of(sc, sc.lineage().parallelize(list, numSlices));
  }

  /** Makes an RDD of numbers, in {@link #defaultParallelism} partitions. */
  public JavaDoubleRDD parallelizeDoubles(List<Double> list) {
    return parallelizeDoubles(list, defaultParallelism());
  }

  /** Makes an RDD of numbers, in that many partitions. */
  public JavaDoubleRDD parallelizeDoubles(List<Double> list, int numSlices) {
    return JavaDoubleRDD.of(sc, sc.lineage().parallelize(list, numSlices));
  }

  /** Makes an RDD with no partitions. */
  public <T> JavaRDD<T> emptyRDD() {
    return JavaRDD.of(sc, sc.lineage().empty());
  }

  /** Reads the lines of text files. */
  public JavaRDD<String> textFile(String path) {
    return textFile(path, defaultMinPartitions());
  }

  /** Reads the lines of text files, split into about that many partitions or more. */
  public JavaRDD<String> textFile(String path, int minPartitions) {
    return sc.textFile(path, minPartitions).toJavaRDD();
  }

  /** Reads each file as a pair of its path and its text. */
  public JavaPairRDD<String, String> wholeTextFiles(String path) {
    return wholeTextFiles(path, defaultMinPartitions());
  }

  /** Reads each file as a pair of its path and its text, aiming for that many partitions. */
  public JavaPairRDD<String, String> wholeTextFiles(String path, int minPartitions) {
    return JavaPairRDD.of(sc, FileInputs.wholeTextFiles(sc.lineage(), path, minPartitions));
  }

  /** Gives each file as a pair of its path and a way to open it. */
  public JavaPairRDD<String, PortableDataStream> binaryFiles(String path) {
    return binaryFiles(path, defaultMinPartitions());
  }

  /**
   * Gives each file as a pair of its path and a way to open it, aiming for that many partitions.
   */
  public JavaPairRDD<String, PortableDataStream> binaryFiles(String path, int minPartitions) {
    return JavaPairRDD.of(sc, FileInputs.binaryFiles(sc.lineage(), path, minPartitions));
  }

  /** Reads files of records that all have the same number of bytes. */
  public JavaRDD<byte[]> binaryRecords(String path, int recordLength) {
    return JavaRDD.of(sc, FileInputs.binaryRecords(sc.lineage(), path, recordLength));
  }

  /** Reads what {@link JavaRDDLike#saveAsObjectFile} wrote. */
  public <T> JavaRDD<T> objectFile(String path) {
    return objectFile(path, defaultMinPartitions());
  }

  /** Reads object files, split into about that many partitions or more. */
  public <T> JavaRDD<T> objectFile(String path, int minPartitions) {
    return JavaRDD.of(sc, FileInputs.objectFile(sc.lineage(), path, minPartitions));
  }

  /**
   * Returns the configuration of Hadoop's file systems and formats. A change applies to later RDDs
   * and saves.
   */
  public Configuration hadoopConfiguration() {
    return sc.hadoopConfiguration();
  }

  /** Reads Hadoop's sequence files. Each pair has a key and a value of its own. */
  public <K, V> JavaPairRDD<K, V> sequenceFile(
      String path, Class<K> keyClass, Class<V> valueClass) {
    return sequenceFile(path, keyClass, valueClass, defaultMinPartitions());
  }

  /** Reads sequence files, split into about that many partitions or more. */
  public <K, V> JavaPairRDD<K, V> sequenceFile(
      String path, Class<K> keyClass, Class<V> valueClass, int minPartitions) {
    return JavaHadoopRDD.wrap(sc.sequenceFile(path, keyClass, valueClass, minPartitions));
  }

  /** Reads files with an InputFormat of Hadoop's {@code mapred} package. */
  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopFile(
      String path, Class<F> inputFormatClass, Class<K> keyClass, Class<V> valueClass) {
    return hadoopFile(path, inputFormatClass, keyClass, valueClass, defaultMinPartitions());
  }

  /** Reads files with a {@code mapred} InputFormat, which is asked for that many splits. */
  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopFile(
      String path,
      Class<F> inputFormatClass,
      Class<K> keyClass,
      Class<V> valueClass,
      int minPartitions) {
    return JavaHadoopRDD.wrap(
        sc.hadoopFile(path, inputFormatClass, keyClass, valueClass, minPartitions));
  }

  /** Reads whatever the configuration tells a {@code mapred} InputFormat to read. */
  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopRDD(
      JobConf conf, Class<F> inputFormatClass, Class<K> keyClass, Class<V> valueClass) {
    return hadoopRDD(conf, inputFormatClass, keyClass, valueClass, defaultMinPartitions());
  }

  /** Reads with a configured {@code mapred} InputFormat, which is asked for that many splits. */
  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopRDD(
      JobConf conf,
      Class<F> inputFormatClass,
      Class<K> keyClass,
      Class<V> valueClass,
      int minPartitions) {
    return JavaHadoopRDD.wrap(
        sc.hadoopRDD(conf, inputFormatClass, keyClass, valueClass, minPartitions));
  }

  /** Reads files with an InputFormat of Hadoop's {@code mapreduce} package. */
  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      JavaPairRDD<K, V> newAPIHadoopFile(
          String path,
          Class<F> inputFormatClass,
          Class<K> keyClass,
          Class<V> valueClass,
          Configuration conf) {
    return JavaNewHadoopRDD.wrap(
        sc.newAPIHadoopFile(path, inputFormatClass, keyClass, valueClass, conf));
  }

  /** Reads whatever the configuration tells a {@code mapreduce} InputFormat to read. */
  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      JavaPairRDD<K, V> newAPIHadoopRDD(
          Configuration conf, Class<F> inputFormatClass, Class<K> keyClass, Class<V> valueClass) {
    return JavaNewHadoopRDD.wrap(sc.newAPIHadoopRDD(conf, inputFormatClass, keyClass, valueClass));
  }

  /** Reads a checkpoint, from the folder that {@link JavaRDDLike#getCheckpointFile} gave. */
  public <T> JavaRDD<T> checkpointFile(String path) {
    return JavaRDD.of(sc, sc.checkpoints().read(path));
  }

  /** Gives the records of all the RDDs, with any duplicates. */
  @SafeVarargs
  public final <T> JavaRDD<T> union(JavaRDD<T>... rdds) {
    return JavaRDD.of(sc, unionOf(List.of(rdds)));
  }

  /** Gives the pairs of all the RDDs. Keeps a partitioner that they all share. */
  @SafeVarargs
  public final <K, V> JavaPairRDD<K, V> union(JavaPairRDD<K, V>... rdds) {
    return JavaPairRDD.of(sc, unionOf(List.of(rdds)));
  }

  /** Gives the numbers of all the RDDs. */
  public JavaDoubleRDD union(JavaDoubleRDD... rdds) {
    return JavaDoubleRDD.of(sc, unionOf(List.of(rdds)));
  }

  /** Shares a value with tasks, which must not change it. Each executor fetches it once. */
  public <T> Broadcast<T> broadcast(T value) {
    return sc.broadcast(value);
  }

  /** Returns the RDDs that are persisted now, by id. */
  public Map<Integer, JavaRDD<?>> getPersistentRDDs() {
    Map<Integer, JavaRDD<?>> persisted = new HashMap<>();
    sc.persistedDatasets().forEach((id, dataset) -> persisted.put(id, JavaRDD.of(sc, dataset)));
    return persisted;
  }

  /** Sends a file to every executor, where {@code SparkFiles.get} finds it by name. */
  public void addFile(String path) {
    sc.addFile(path);
  }

  /** Sends a file to every executor, or a whole folder if {@code recursive}. */
  public void addFile(String path, boolean recursive) {
    sc.addFile(path, recursive);
  }

  /** Adds a jar to the class path of later tasks. */
  public void addJar(String path) {
    sc.addJar(path);
  }

  /** Chooses where checkpoints go. Every executor must see the same folder. */
  public void setCheckpointDir(String dir) {
    sc.setCheckpointDir(dir);
  }

  /** Returns this context's own folder of checkpoints, once one is chosen. */
  public Optional<String> getCheckpointDir() {
    return Optional.ofNullable(sc.checkpoints().directory().orElse(null));
  }

  /** Sets the level of logging, such as {@code WARN}. */
  public void setLogLevel(String logLevel) {
    sc.setLogLevel(logLevel);
  }

  /** Sets a property of this thread's jobs, which their tasks can read. Null removes it. */
  public void setLocalProperty(String key, @Nullable String value) {
    sc.setLocalProperty(key, value);
  }

  /** Returns a property of this thread's jobs, or null. */
  public @Nullable String getLocalProperty(String key) {
    return sc.getLocalProperty(key);
  }

  /** Replaces the source line by which this thread's jobs and RDDs are described. */
  public void setCallSite(String site) {
    sc.setCallSite(site);
  }

  /** Undoes {@link #setCallSite}. */
  public void clearCallSite() {
    sc.clearCallSite();
  }

  /** Describes this thread's jobs. */
  public void setJobDescription(String value) {
    sc.setJobDescription(value);
  }

  /** Puts this thread's jobs in a group, which can be tracked and cancelled as one. */
  public void setJobGroup(String groupId, String description) {
    setJobGroup(groupId, description, false);
  }

  /** Puts this thread's jobs in a group, and says whether cancelling interrupts their tasks. */
  public void setJobGroup(String groupId, String description, boolean interruptOnCancel) {
    sc.setJobGroup(groupId, description, interruptOnCancel);
  }

  /** Undoes {@link #setJobGroup(String, String)}. */
  public void clearJobGroup() {
    sc.clearJobGroup();
  }

  /** Says whether cancelling this thread's jobs interrupts their tasks. */
  public void setInterruptOnCancel(boolean interruptOnCancel) {
    sc.setInterruptOnCancel(interruptOnCancel);
  }

  /** Tags this thread's jobs. A tag is not empty, and has no comma. */
  public void addJobTag(String tag) {
    sc.addJobTag(tag);
  }

  /** Undoes {@link #addJobTag}. */
  public void removeJobTag(String tag) {
    sc.removeJobTag(tag);
  }

  /** Returns the tags of this thread's jobs. */
  public Set<String> getJobTags() {
    return new TreeSet<>(ScalaCollections.list(sc.getJobTags()));
  }

  /** Removes all tags from this thread's later jobs. */
  public void clearJobTags() {
    sc.clearJobTags();
  }

  /** Cancels the group's running jobs. */
  public void cancelJobGroup(String groupId) {
    sc.cancelJobGroup(groupId);
  }

  /** Cancels the group's running jobs, with a reason for their errors. */
  public void cancelJobGroup(String groupId, String reason) {
    sc.cancelJobGroup(groupId, reason);
  }

  /** Cancels the running jobs that have the tag. */
  public void cancelJobsWithTag(String tag) {
    sc.cancelJobsWithTag(tag);
  }

  /** Cancels the running jobs that have the tag, with a reason for their errors. */
  public void cancelJobsWithTag(String tag, String reason) {
    sc.cancelJobsWithTag(tag, reason);
  }

  /** Cancels every running job. */
  public void cancelAllJobs() {
    sc.cancelAllJobs();
  }

  /** Ends the application and releases all that it holds. Stopping again does nothing. */
  public void stop() {
    sc.stop();
  }

  /** Ends the application, with an exit code. */
  public void stop(int exitCode) {
    sc.stop(exitCode);
  }

  /** The same as {@link #stop()}. */
  @Override
  public void close() {
    stop();
  }

  private <T> Dataset<T> unionOf(List<? extends JavaRDDLike<T, ?>> rdds) {
    List<Dataset<T>> datasets = new ArrayList<>();
    for (JavaRDDLike<T, ?> rdd : rdds) {
      datasets.add(rdd.rdd().dataset());
    }
    return Unions.union(sc.lineage(), datasets);
  }
}
