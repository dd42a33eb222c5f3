package org.apache.spark;

import dev.firesteel.core.cluster.Backends;
import dev.firesteel.core.data.artifacts.ArtifactRegistry;
import dev.firesteel.core.driver.Driver;
import dev.firesteel.core.driver.LocalProperties;
import dev.firesteel.core.env.MasterUrl;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.plan.files.Checkpoints;
import dev.firesteel.core.plan.files.FileInputs;
import dev.firesteel.core.plan.lineage.CallSite;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Lineage;
import dev.firesteel.core.scheduler.JobProperties;
import dev.firesteel.core.scheduler.events.LiveListenerBus;
import dev.firesteel.core.scheduler.events.StatusStore;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * An application's connection to the engine. Java programs mostly use it through {@code
 * JavaSparkContext}.
 */
public class SparkContext {

  private final SparkConf conf;
  private final long startTime = System.currentTimeMillis();
  private final boolean isLocal;
  private final Driver driver;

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
    return System.getenv().getOrDefault("SPARK_USER", System.getProperty("user.name"));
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
    return new RDD<>(this, FileInputs.textFile(lineage(), path, minPartitions));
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

  public Set<String> getJobTags() {
    return driver.localProperties().tags();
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

  public void cancelJobsWithTag(String tag) {
    cancelJobsWithTag(tag, "part of cancelled job tag " + tag);
  }

  public void cancelJobsWithTag(String tag, String reason) {
    LocalProperties.checkTag(tag);
    driver.cancelJobs(job -> JobProperties.tagsOf(job.properties()).contains(tag), reason);
  }

  /** Cancels the running jobs, and leaves no thread, socket, file or process behind. */
  public void stop() {
    LiveContexts.remove(this);
    driver.stop();
  }

  /** As {@link #stop()}: no cluster manager here takes an exit code. */
  public void stop(int exitCode) {
    stop();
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
}
