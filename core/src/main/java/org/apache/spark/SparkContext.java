package org.apache.spark;

import dev.firesteel.common.Setting;
import dev.firesteel.core.cluster.Backends;
import dev.firesteel.core.data.artifacts.ArtifactRegistry;
import dev.firesteel.core.driver.Driver;
import dev.firesteel.core.driver.LocalProperties;
import dev.firesteel.core.env.MasterUrl;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.plan.files.Checkpoints;
import dev.firesteel.core.plan.files.FileInputs;
import dev.firesteel.core.plan.files.HadoopFormats;
import dev.firesteel.core.plan.lineage.CallSite;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.Lineage;
import dev.firesteel.core.plan.operations.PartitionResults;
import dev.firesteel.core.plan.operations.Ranges;
import dev.firesteel.core.plan.operations.Unions;
import dev.firesteel.core.plan.scalaapi.ClassTags;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import dev.firesteel.core.plan.scalaapi.ScalaFunctions;
import dev.firesteel.core.plan.scalaapi.Sequences;
import dev.firesteel.core.scheduler.JobProperties;
import dev.firesteel.core.scheduler.events.LiveListenerBus;
import dev.firesteel.core.scheduler.events.StatusStore;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.rdd.HadoopRDD;
import org.apache.spark.rdd.NewHadoopRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.RDDInfo;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Function0;
import scala.Function1;
import scala.Function2;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/**
 * An application's connection to the engine. Java programs mostly use it through {@code
 * JavaSparkContext}.
 */
public class SparkContext {

  private final SparkConf conf;
  private final long startTime = System.currentTimeMillis();
  private final boolean isLocal;
  private final Driver driver;
  private @Nullable SparkSession session;

  /** Takes its settings from system properties, as spark-submit sets them. */
  public SparkContext() {
    this(new SparkConf());
  }

  public SparkContext(String master, String appName) {
    this(master, appName, new SparkConf());
  }

  public SparkContext(String master, String appName, @Nullable String sparkHome) {
    this(
        master,
        appName,
        sparkHome == null ? new SparkConf() : new SparkConf().setSparkHome(sparkHome));
  }

  public SparkContext(String master, String appName, SparkConf conf) {
    this(conf.clone().setMaster(master).setAppName(appName));
  }

  public SparkContext(String master, String appName, @Nullable String sparkHome, Seq<String> jars) {
    this(master, appName, sparkHome, jars, null);
  }

  public SparkContext(
      String master,
      String appName,
      @Nullable String sparkHome,
      Seq<String> jars,
      scala.collection.@Nullable Map<String, String> environment) {
    this(
        master,
        appName,
        confOf(
            sparkHome,
            ScalaCollections.list(jars).toArray(new String[0]),
            environment == null ? Map.of() : ScalaCollections.toJava(environment)));
  }

  public SparkContext(SparkConf config) {
    conf = config.clone();
    Backends backends;
    try {
      if (TaskContext.get() != null) {
        throw new SparkException(
            "A SparkContext cannot be made inside a task. Start jobs from the driver alone.");
      }
      backends = Driver.prepare(conf);
    } catch (SparkException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    isLocal = backends.isLocal();
    SparkEnv env = createSparkEnv(conf, isLocal, new LiveListenerBus(conf.toSettings()));
    driver = Driver.start(conf, env, backends);
    LiveContexts.add(this);
  }

  /** For the other API classes. */
  public static SparkConf confOf(
      @Nullable String sparkHome, String[] jars, Map<String, String> environment) {
    SparkConf conf = new SparkConf();
    if (sparkHome != null) {
      conf.setSparkHome(sparkHome);
    }
    if (ArrayUtils.isNotEmpty(jars)) {
      conf.setJars(jars);
    }
    environment.forEach(conf::setExecutorEnv);
    return conf;
  }

  private static SparkEnv createSparkEnv(
      SparkConf conf, boolean isLocal, LiveListenerBus listenerBus) {
    return SparkEnv.createDriverEnv(
        conf, isLocal, listenerBus, numDriverCores(conf.get(MasterUrl.MASTER.key())));
  }

  /** The cores on which the driver's own JVM runs tasks. */
  static int numDriverCores(String master) {
    return MasterUrl.parse(master) instanceof MasterUrl.Local local ? local.threads() : 0;
  }

  public static SparkContext getOrCreate() {
    return getOrCreate(new SparkConf());
  }

  /** The oldest context that has not stopped, or else a new one. */
  public static synchronized SparkContext getOrCreate(SparkConf config) {
    SparkContext oldest = TaskContext.get() == null ? LiveContexts.oldest() : null;
    return oldest != null ? oldest : new SparkContext(config);
  }

  /** A copy of the settings: they cannot change once the context runs. */
  public SparkConf getConf() {
    return conf.clone();
  }

  /** For libraries: the settings without a copy. A change does not reach the engine. */
  public SparkConf conf() {
    return conf;
  }

  public ReadOnlySparkConf getReadOnlyConf() {
    return conf;
  }

  public org.apache.spark.SparkEnv env() {
    return new org.apache.spark.SparkEnv(driver.env(), this);
  }

  /** In MiB. */
  public int executorMemory() {
    return (int) conf.getSizeAsMb("spark.executor.memory", "1g");
  }

  /** For libraries: returns the function, once it is known to be able to reach executors. */
  public <F> F clean(F function, boolean checkSerializable) {
    return checkSerializable ? lineage().checked(function) : function;
  }

  public boolean clean$default$2() {
    return true;
  }

  public <U> U withScope(Function0<U> body) {
    return body.apply();
  }

  public Option<String> applicationAttemptId() {
    return conf.getOption("spark.app.attempt.id");
  }

  public scala.collection.Map<String, ResourceInformation> resources() {
    return ScalaCollections.map(resourcesJMap());
  }

  public String master() {
    return conf.get(MasterUrl.MASTER.key());
  }

  public String appName() {
    return conf.get(Driver.APP_NAME.key());
  }

  public String applicationId() {
    return driver.applicationId();
  }

  public String deployMode() {
    return conf.get("spark.submit.deployMode", "client");
  }

  public boolean isLocal() {
    return isLocal;
  }

  public String version() {
    return Driver.SPARK_VERSION;
  }

  public long startTime() {
    return startTime;
  }

  public String sparkUser() {
    return driver
        .env()
        .taskServices()
        .files()
        .hadoopUser()
        .orElse(System.getenv().getOrDefault("SPARK_USER", System.getProperty("user.name")));
  }

  /** Empty unless {@code spark.ui.enabled} is set. */
  public Option<String> uiWebUrl() {
    return Option.apply(driver.uiWebUrl().orElse(null));
  }

  public Map<String, ResourceInformation> resourcesJMap() {
    return driver.resources();
  }

  public int defaultParallelism() {
    return lineage().jobs().defaultParallelism();
  }

  public int defaultMinPartitions() {
    return Math.min(defaultParallelism(), 2);
  }

  /** Reads the lines of text files, split into about that many partitions or more. */
  public RDD<String> textFile(String path, int minPartitions) {
    return RDD.of(this, FileInputs.textFile(lineage(), path, minPartitions), String.class);
  }

  public int textFile$default$2() {
    return defaultMinPartitions();
  }

  public RDD<Tuple2<String, String>> wholeTextFiles(String path, int minPartitions) {
    return RDD.of(this, FileInputs.wholeTextFiles(lineage(), path, minPartitions), Tuple2.class);
  }

  public int wholeTextFiles$default$2() {
    return defaultMinPartitions();
  }

  public RDD<Tuple2<String, PortableDataStream>> binaryFiles(String path, int minPartitions) {
    return RDD.of(this, FileInputs.binaryFiles(lineage(), path, minPartitions), Tuple2.class);
  }

  public int binaryFiles$default$2() {
    return defaultMinPartitions();
  }

  /** The files are found with the context's configuration, whichever is given. */
  public RDD<byte[]> binaryRecords(String path, int recordLength, @Nullable Configuration unused) {
    return RDD.of(this, FileInputs.binaryRecords(lineage(), path, recordLength), byte[].class);
  }

  public @Nullable Configuration binaryRecords$default$3() {
    return null;
  }

  public <T> RDD<T> objectFile(String path, int minPartitions, ClassTag<T> tag) {
    return tagged(FileInputs.objectFile(lineage(), path, minPartitions), tag);
  }

  public int objectFile$default$2() {
    return defaultMinPartitions();
  }

  public <T> RDD<T> checkpointFile(String path, ClassTag<T> tag) {
    return tagged(checkpoints().read(path), tag);
  }

  public <K, V> RDD<Tuple2<K, V>> hadoopFile(
      String path,
      Class<? extends InputFormat<K, V>> format,
      Class<K> keyClass,
      Class<V> valueClass,
      int minPartitions) {
    return HadoopRDD.reading(
        this, hadoop().readOld(lineage(), null, path, format, minPartitions), null);
  }

  public int hadoopFile$default$5() {
    return defaultMinPartitions();
  }

  public <K, V> RDD<Tuple2<K, V>> hadoopFile(
      String path,
      int minPartitions,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      ClassTag<?> format) {
    return HadoopRDD.reading(
        this, hadoop().readOld(lineage(), null, path, format.runtimeClass(), minPartitions), null);
  }

  public <K, V> RDD<Tuple2<K, V>> hadoopFile(
      String path, ClassTag<K> keyTag, ClassTag<V> valueTag, ClassTag<?> format) {
    return hadoopFile(path, defaultMinPartitions(), keyTag, valueTag, format);
  }

  public <K, V> RDD<Tuple2<K, V>> hadoopRDD(
      JobConf job,
      Class<? extends InputFormat<K, V>> format,
      Class<K> keyClass,
      Class<V> valueClass,
      int minPartitions) {
    return HadoopRDD.reading(
        this, hadoop().readOld(lineage(), job, null, format, minPartitions), job);
  }

  public int hadoopRDD$default$5() {
    return defaultMinPartitions();
  }

  public <K, V> RDD<Tuple2<K, V>> newAPIHadoopFile(
      String path,
      Class<? extends org.apache.hadoop.mapreduce.InputFormat<K, V>> format,
      Class<K> keyClass,
      Class<V> valueClass,
      Configuration job) {
    return NewHadoopRDD.reading(this, hadoop().readNew(lineage(), job, path, format), job);
  }

  public Configuration newAPIHadoopFile$default$5() {
    return hadoopConfiguration();
  }

  public <K, V> RDD<Tuple2<K, V>> newAPIHadoopFile(
      String path, ClassTag<K> keyTag, ClassTag<V> valueTag, ClassTag<?> format) {
    return NewHadoopRDD.reading(
        this,
        hadoop().readNew(lineage(), hadoopConfiguration(), path, format.runtimeClass()),
        hadoopConfiguration());
  }

  public <K, V> RDD<Tuple2<K, V>> newAPIHadoopRDD(
      Configuration job,
      Class<? extends org.apache.hadoop.mapreduce.InputFormat<K, V>> format,
      Class<K> keyClass,
      Class<V> valueClass) {
    return NewHadoopRDD.reading(this, hadoop().readNew(lineage(), job, null, format), job);
  }

  public Configuration newAPIHadoopRDD$default$1() {
    return hadoopConfiguration();
  }

  public <K, V> RDD<Tuple2<K, V>> sequenceFile(
      String path, Class<K> keyClass, Class<V> valueClass) {
    return sequenceFile(path, keyClass, valueClass, defaultMinPartitions());
  }

  public <K, V> RDD<Tuple2<K, V>> sequenceFile(
      String path, Class<K> keyClass, Class<V> valueClass, int minPartitions) {
    return HadoopRDD.reading(this, hadoop().sequenceFile(lineage(), path, minPartitions), null);
  }

  public <K, V> RDD<Tuple2<K, V>> sequenceFile(
      String path,
      int minPartitions,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      Function0<WritableConverter<K>> keys,
      Function0<WritableConverter<V>> values) {
    return RDD.of(
        this,
        hadoop()
            .sequenceFile(lineage(), path, minPartitions)
            .map(WritableConverter.ofPairs(keys.apply(), values.apply()), false),
        Tuple2.class);
  }

  public int sequenceFile$default$2() {
    return defaultMinPartitions();
  }

  public <T> RDD<T> parallelize(Seq<T> items, int numSlices, ClassTag<T> tag) {
    return tagged(Sequences.parallelize(lineage(), items, numSlices), tag);
  }

  public int parallelize$default$2() {
    return defaultParallelism();
  }

  public <T> RDD<T> makeRDD(Seq<T> items, int numSlices, ClassTag<T> tag) {
    return parallelize(items, numSlices, tag);
  }

  public int makeRDD$default$2() {
    return defaultParallelism();
  }

  /** A partition for each item, which prefers the hosts beside it. */
  public <T> RDD<T> makeRDD(Seq<Tuple2<T, Seq<String>>> items, ClassTag<T> tag) {
    return tagged(Sequences.placed(lineage(), items), tag);
  }

  public RDD<Object> range(long start, long end, long step, int numSlices) {
    return RDD.of(this, Ranges.between(lineage(), start, end, step, numSlices), long.class);
  }

  public long range$default$3() {
    return 1;
  }

  public int range$default$4() {
    return defaultParallelism();
  }

  public <T> RDD<T> emptyRDD(ClassTag<T> tag) {
    return tagged(lineage().empty(), tag);
  }

  public <T> RDD<T> union(Seq<RDD<T>> rdds, ClassTag<T> tag) {
    return unionOf(ScalaCollections.list(rdds), tag);
  }

  public <T> RDD<T> union(RDD<T> first, Seq<RDD<T>> rest, ClassTag<T> tag) {
    List<RDD<T>> all = ScalaCollections.list(rest);
    all.add(0, first);
    return unionOf(all, tag);
  }

  private <T> RDD<T> unionOf(List<RDD<T>> rdds, ClassTag<T> tag) {
    return tagged(Unions.union(lineage(), rdds.stream().map(RDD::dataset).toList()), tag);
  }

  private <T> RDD<T> tagged(Dataset<T> dataset, ClassTag<T> tag) {
    return RDD.of(this, dataset, ClassTags.classOf(tag));
  }

  private HadoopFormats hadoop() {
    return HadoopFormats.of(lineage());
  }

  public <T, U> Object runJob(RDD<T> rdd, Function1<Iterator<T>, U> function, ClassTag<U> tag) {
    return runJob(rdd, function, allPartitionsOf(rdd), tag);
  }

  public <T, U> Object runJob(
      RDD<T> rdd, Function1<Iterator<T>, U> function, Seq<Object> partitions, ClassTag<U> tag) {
    return ClassTags.array(
        PartitionResults.collect(
            rdd.dataset(),
            ScalaFunctions.partitionResult(function),
            ScalaCollections.ints(partitions)),
        ClassTags.classOf(tag));
  }

  public <T, U> void runJob(
      RDD<T> rdd,
      Function1<Iterator<T>, U> function,
      Function2<Object, U, BoxedUnit> handler,
      ClassTag<U> tag) {
    lineage()
        .jobs()
        .run(
            PartitionResults.job(
                rdd.dataset(),
                ScalaFunctions.partitionResult(function),
                Job.allPartitionsOf(rdd.dataset()),
                handler::apply));
  }

  public <T, U> Object runJob(
      RDD<T> rdd, Function2<TaskContext, Iterator<T>, U> function, ClassTag<U> tag) {
    return runJob(rdd, function, allPartitionsOf(rdd), tag);
  }

  public <T, U> Object runJob(
      RDD<T> rdd,
      Function2<TaskContext, Iterator<T>, U> function,
      Seq<Object> partitions,
      ClassTag<U> tag) {
    return ClassTags.array(
        PartitionResults.collect(
            rdd.dataset(),
            ScalaFunctions.partitionResult(function),
            ScalaCollections.ints(partitions)),
        ClassTags.classOf(tag));
  }

  public <T, U> void runJob(
      RDD<T> rdd,
      Function2<TaskContext, Iterator<T>, U> function,
      Function2<Object, U, BoxedUnit> handler,
      ClassTag<U> tag) {
    lineage()
        .jobs()
        .run(
            PartitionResults.job(
                rdd.dataset(),
                ScalaFunctions.partitionResult(function),
                Job.allPartitionsOf(rdd.dataset()),
                handler::apply));
  }

  public <T, U> void runJob(
      RDD<T> rdd,
      Function2<TaskContext, Iterator<T>, U> function,
      Seq<Object> partitions,
      Function2<Object, U, BoxedUnit> handler,
      ClassTag<U> tag) {
    lineage()
        .jobs()
        .run(
            PartitionResults.job(
                rdd.dataset(),
                ScalaFunctions.partitionResult(function),
                ScalaCollections.ints(partitions),
                handler::apply));
  }

  public <T, U, R> SimpleFutureAction<R> submitJob(
      RDD<T> rdd,
      Function1<Iterator<T>, U> function,
      Seq<Object> partitions,
      Function2<Object, U, BoxedUnit> handler,
      Function0<R> result) {
    Job<U, Boolean> job =
        PartitionResults.job(
            rdd.dataset(),
            ScalaFunctions.partitionResult(function),
            ScalaCollections.ints(partitions),
            handler::apply);
    return new SimpleFutureAction<>(
        lineage().jobs(),
        () -> {
          lineage().jobs().run(job);
          return result.apply();
        });
  }

  private static Seq<Object> allPartitionsOf(RDD<?> rdd) {
    return ScalaCollections.seq(Arrays.stream(Job.allPartitionsOf(rdd.dataset())).boxed().toList());
  }

  /**
   * The configuration of Hadoop's file systems and formats. A change applies to later RDDs and
   * saves.
   */
  public Configuration hadoopConfiguration() {
    return lineage().services().files().hadoop().configuration();
  }

  public <T> Broadcast<T> broadcast(T value) {
    return driver.broadcast(value);
  }

  public <T> Broadcast<T> broadcast(T value, ClassTag<T> tag) {
    return broadcast(value);
  }

  public void register(AccumulatorV2<?, ?> acc) {
    driver.register(acc, null);
  }

  public void register(AccumulatorV2<?, ?> acc, String name) {
    driver.register(acc, name);
  }

  public LongAccumulator longAccumulator() {
    return registered(new LongAccumulator(), null);
  }

  public LongAccumulator longAccumulator(String name) {
    return registered(new LongAccumulator(), name);
  }

  public DoubleAccumulator doubleAccumulator() {
    return registered(new DoubleAccumulator(), null);
  }

  public DoubleAccumulator doubleAccumulator(String name) {
    return registered(new DoubleAccumulator(), name);
  }

  public <T> CollectionAccumulator<T> collectionAccumulator() {
    return registered(new CollectionAccumulator<>(), null);
  }

  public <T> CollectionAccumulator<T> collectionAccumulator(String name) {
    return registered(new CollectionAccumulator<>(), name);
  }

  private <A extends AccumulatorV2<?, ?>> A registered(A accumulator, @Nullable String name) {
    driver.register(accumulator, name);
    return accumulator;
  }

  /** Sends a file to every executor, where {@link SparkFiles#get} finds it. */
  public void addFile(String path) {
    addFile(path, false);
  }

  public void addFile(String path, boolean recursive) {
    artifacts().addFile(path, recursive);
  }

  /** Adds a jar to the class path of later tasks. */
  public void addJar(String path) {
    artifacts().addJar(path);
  }

  /**
   * Sends an archive to every executor, unpacked, where {@link SparkFiles#get} finds the folder.
   */
  public void addArchive(String path) {
    artifacts().addArchive(path);
  }

  public Seq<String> listArchives() {
    return ScalaCollections.seq(artifacts().archives());
  }

  /** The archives that the settings name. */
  public Seq<String> archives() {
    return ScalaCollections.seq(conf.toSettings().get(Setting.list("spark.archives")));
  }

  public SparkStatusTracker statusTracker() {
    return new SparkStatusTracker(statusStore());
  }

  public scala.collection.Map<String, Tuple2<Object, Object>> getExecutorMemoryStatus() {
    return statusTracker().memoryStatus();
  }

  public RDDInfo[] getRDDStorageInfo() {
    try {
      return driver.cachedDatasets().toArray(new RDDInfo[0]);
    } catch (InterruptedException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  public RDDInfo[] getRDDStorageInfo(Function1<RDD<?>, Object> wanted) {
    Map<Integer, Dataset<?>> persisted = persistedDatasets();
    return Arrays.stream(getRDDStorageInfo())
        .filter(
            info ->
                persisted.containsKey(info.id())
                    && (Boolean) wanted.apply(RDD.of(this, persisted.get(info.id()))))
        .toArray(RDDInfo[]::new);
  }

  public Seq<String> listJars() {
    return ScalaCollections.seq(artifacts().jars());
  }

  public Seq<String> listFiles() {
    return ScalaCollections.seq(artifacts().files());
  }

  /** The jars that the settings name. */
  public Seq<String> jars() {
    return ScalaCollections.seq(conf.toSettings().get(Driver.JARS));
  }

  /** The files that the settings name. */
  public Seq<String> files() {
    return ScalaCollections.seq(conf.toSettings().get(Driver.FILES));
  }

  public Option<String> checkpointDir() {
    return getCheckpointDir();
  }

  public Option<String> getCheckpointDir() {
    return Option.apply(checkpoints().directory().orElse(null));
  }

  public scala.collection.Map<Object, RDD<?>> getPersistentRDDs() {
    Map<Object, RDD<?>> persisted = new LinkedHashMap<>();
    persistedDatasets().forEach((id, dataset) -> persisted.put(id, RDD.of(this, dataset)));
    return ScalaCollections.map(persisted);
  }

  public void setCheckpointDir(String directory) {
    checkpoints().setDirectory(directory);
  }

  /** Applies to the driver and to the executors that are running. */
  public void setLogLevel(String logLevel) {
    driver.setLogLevel(logLevel);
  }

  public void addSparkListener(SparkListenerInterface listener) {
    driver.listenerBus().addListener(listener);
  }

  public void removeSparkListener(SparkListenerInterface listener) {
    driver.listenerBus().removeListener(listener);
  }

  /**
   * Sets a property of the jobs that this thread starts; null removes it. New threads inherit it.
   */
  public void setLocalProperty(String key, @Nullable String value) {
    driver.localProperties().set(key, value);
  }

  public @Nullable String getLocalProperty(String key) {
    return driver.localProperties().all().get(key);
  }

  public void setJobDescription(@Nullable String value) {
    setLocalProperty(JobProperties.DESCRIPTION, value);
  }

  /** Puts this thread's later jobs in a group, which can be cancelled as one. */
  public void setJobGroup(String groupId, @Nullable String description, boolean interruptOnCancel) {
    setLocalProperty(JobProperties.GROUP, groupId);
    setJobDescription(description);
    setInterruptOnCancel(interruptOnCancel);
  }

  public boolean setJobGroup$default$3() {
    return false;
  }

  public void clearJobGroup() {
    setLocalProperty(JobProperties.GROUP, null);
    setJobDescription(null);
    setLocalProperty(JobProperties.INTERRUPT_ON_CANCEL, null);
  }

  public void setInterruptOnCancel(boolean interruptOnCancel) {
    setLocalProperty(JobProperties.INTERRUPT_ON_CANCEL, Boolean.toString(interruptOnCancel));
  }

  public void addJobTag(String tag) {
    driver.localProperties().setTag(tag, true);
  }

  public void removeJobTag(String tag) {
    driver.localProperties().setTag(tag, false);
  }

  public void addJobTags(scala.collection.immutable.Set<String> tags) {
    ScalaCollections.list(tags).forEach(this::addJobTag);
  }

  public void removeJobTags(scala.collection.immutable.Set<String> tags) {
    ScalaCollections.list(tags).forEach(this::removeJobTag);
  }

  public scala.collection.immutable.Set<String> getJobTags() {
    return ScalaCollections.set(driver.localProperties().tags());
  }

  public void clearJobTags() {
    setLocalProperty(JobProperties.TAGS, null);
  }

  /** Names this thread's later RDDs and jobs, in place of their source lines. */
  public void setCallSite(String shortCallSite) {
    setLocalProperty(CallSite.PROPERTY, shortCallSite);
  }

  public void clearCallSite() {
    setLocalProperty(CallSite.PROPERTY, null);
  }

  public void cancelAllJobs() {
    driver.cancelJobs(job -> true, "as part of cancellation of all jobs");
  }

  public void cancelJob(int jobId) {
    cancelJob(jobId, "by the program");
  }

  public void cancelJob(int jobId, String reason) {
    driver.cancelJobs(job -> job.id() == jobId, reason);
  }

  public void cancelJobGroup(String groupId) {
    cancelJobGroup(groupId, "part of cancelled job group " + groupId);
  }

  public void cancelJobGroup(String groupId, String reason) {
    driver.cancelJobs(
        job -> Objects.equals(groupId, job.properties().get(JobProperties.GROUP)), reason);
  }

  public void cancelJobGroupAndFutureJobs(String groupId) {
    cancelJobGroupAndFutureJobs(groupId, "part of cancelled job group " + groupId);
  }

  public void cancelJobGroupAndFutureJobs(String groupId, String reason) {
    driver.barJobGroup(groupId, reason);
    cancelJobGroup(groupId, reason);
  }

  public void cancelStage(int stageId) {
    cancelStage(stageId, "because Stage " + stageId + " was cancelled");
  }

  /** Cancels the running jobs that rest on the stage. */
  public void cancelStage(int stageId, String reason) {
    for (int jobId : statusStore().activeJobIds()) {
      if (statusStore()
          .jobInfo(jobId)
          .filter(job -> ArrayUtils.contains(job.stageIds(), stageId))
          .isPresent()) {
        cancelJob(jobId, reason);
      }
    }
  }

  /** Kills one attempt, whose task then runs again. Returns false if it was not running. */
  public boolean killTaskAttempt(long taskId, boolean interruptThread, String reason) {
    try {
      return driver.killAttempt(taskId, interruptThread, reason);
    } catch (InterruptedException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  public boolean killTaskAttempt$default$2() {
    return true;
  }

  public String killTaskAttempt$default$3() {
    return "killed via SparkContext.killTaskAttempt";
  }

  public void cancelJobsWithTag(String tag) {
    cancelJobsWithTag(tag, "part of cancelled job tag " + tag);
  }

  public void cancelJobsWithTag(String tag, String reason) {
    LocalProperties.checkTag(tag);
    driver.cancelJobs(job -> JobProperties.tagsOf(job.properties()).contains(tag), reason);
  }

  /** Cancels the running jobs, and leaves no thread, socket, file or process behind. */
  public void stop() {
    stop(0);
  }

  /** As {@link #stop()}. A Master shows the application as failed unless the code is 0. */
  public void stop(int exitCode) {
    LiveContexts.remove(this);
    driver.stop(exitCode);
  }

  public boolean isStopped() {
    return driver.isStopped();
  }

  /** For the other API classes. */
  public Lineage lineage() {
    return driver.lineage();
  }

  /** For the other API classes. */
  public Checkpoints checkpoints() {
    return driver.checkpoints();
  }

  /** For the other API classes. */
  public ArtifactRegistry artifacts() {
    return driver.artifacts();
  }

  /** For the other API classes. */
  public StatusStore statusStore() {
    return driver.listenerBus().status();
  }

  /** For the other API classes. */
  public Map<Integer, Dataset<?>> persistedDatasets() {
    return driver.persistedDatasets();
  }

  /** For {@link SparkSession}: the context's own session, which is made if {@code create}. */
  public synchronized @Nullable SparkSession session(boolean create) {
    if (session == null && create) {
      session = new SparkSession(this);
    }
    return session;
  }
}
