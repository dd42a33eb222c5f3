package dev.firesteel.core.driver;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Hosts;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.Backends;
import dev.firesteel.core.cluster.LoopEvent;
import dev.firesteel.core.cluster.SchedulerBackend;
import dev.firesteel.core.cluster.SchedulerLoop;
import dev.firesteel.core.data.artifacts.ArtifactRegistry;
import dev.firesteel.core.data.io.HadoopLogin;
import dev.firesteel.core.env.CustomResources;
import dev.firesteel.core.env.LogLevels;
import dev.firesteel.core.env.MasterUrl;
import dev.firesteel.core.env.RivalSpark;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.env.UnknownSettings;
import dev.firesteel.core.plan.files.Checkpoints;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Lineage;
import dev.firesteel.core.scheduler.CacheTotals;
import dev.firesteel.core.scheduler.DAGScheduler;
import dev.firesteel.core.scheduler.JobSpec;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.TaskSchedulerImpl;
import dev.firesteel.core.scheduler.events.DriverServices;
import dev.firesteel.core.scheduler.events.LiveListenerBus;
import dev.firesteel.core.scheduler.events.ServiceContext;
import dev.firesteel.network.NettyVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.storage.RDDInfo;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One application's driver: starts the services in order, and stops them in reverse. */
public final class Driver {
  /** The release of Spark whose API this engine offers. */
  public static final String SPARK_VERSION = "4.3.0";

  public static final Setting<Optional<String>> APP_NAME =
      Setting.optionalString("spark.app.name").describedAs("The application's name.");
  static final Setting<Optional<String>> APP_ID =
      Setting.optionalString("spark.app.id")
          .describedAs("Set by the driver: the application's id.");
  public static final Setting<List<String>> JARS =
      Setting.list("spark.jars").describedAs("Jars for the executors' class path.");
  public static final Setting<List<String>> FILES =
      Setting.list("spark.files").describedAs("Files that tasks find through SparkFiles.");
  static final Setting<List<String>> ARCHIVES =
      Setting.list("spark.archives")
          .describedAs(
              "Archives that tasks find unpacked through SparkFiles, each under its name or its `#NAME`.");

  private static final Logger LOG = LoggerFactory.getLogger(Driver.class);

  private static final long EXIT_WAIT_SECONDS = 60;

  private final SparkEnv env;
  private final LiveListenerBus bus;
  private final DriverServices optionalServices;
  private final Map<String, List<String>> resources;
  private final SchedulerLoop scheduler;
  private final SchedulerBackend backend;
  private final ExecutorFleet fleet;
  private final JobBoard board = new JobBoard();
  private final LocalProperties localProperties = new LocalProperties();
  private final Accumulators accumulators;
  private final Broadcasts broadcasts;
  private final Cleaner cleaner;
  private final Lineage lineage;
  private final Checkpoints checkpoints;
  private final Thread shutdownHook = new Thread(this::stopBeforeExit, "firesteel-shutdown");
  private final AtomicBoolean stopped = new AtomicBoolean();
  private final CountDownLatch cleanedUp = new CountDownLatch(1);
  private String applicationId = "";
  private volatile ApplicationOutcome outcome = ApplicationOutcome.unknown("");

  private Driver(SparkEnv env, Backends backends) {
    this.env = env;
    Settings settings = env.settings();
    bus = env.driverServices().listenerBus();
    optionalServices = new DriverServices(settings);
    resources = CustomResources.discover(settings, CustomResources.Component.DRIVER);
    CollectionTimer collections = new CollectionTimer(settings, System.nanoTime());
    boolean isLocal = env.driverServices().isLocal();
    Consumer<SchedulerEvent> events =
        event -> {
          // Local tasks make garbage enough.
          if (!isLocal && event instanceof SchedulerEvent.TaskEnded ended) {
            collections.mapOutputWritten(ended.usage().shuffleWriteBytes());
          }
          bus.post(event);
        };
    TaskSchedulerImpl tasks =
        new TaskSchedulerImpl(
            settings,
            backends.maxFailures(settings),
            PoolFile.read(settings, env.classLoader()),
            events);
    Spool spool = new Spool(env.parcels(), this::discard);
    SharedUpdates updates = new SharedUpdates(spool);
    scheduler =
        new SchedulerLoop(
            tasks,
            new DAGScheduler(
                settings, tasks, env.driverServices().mapOutputTracker(), updates, events),
            Clock.system());
    backend =
        backends.create(
            new BackendContext(
                env,
                settings.get(APP_NAME).orElseThrow(),
                scheduler,
                this::giveUp,
                optionalServices.uiWebUrl(),
                () -> outcome),
            resources);
    fleet = new ExecutorFleet(scheduler, board);
    cleaner = new Cleaner(collections, fleet, updates);
    long token = ThreadLocalRandom.current().nextLong();
    accumulators = new Accumulators(token, cleaner, env.closureSerializer(), spool, updates);
    broadcasts = new Broadcasts(token, env, cleaner, fleet);
    JobServices services =
        new JobServices(env, scheduler, backend, board, fleet, cleaner, spool, accumulators);
    Jobs jobs = new Jobs(services, localProperties, dataset -> checkpoints().afterJob(dataset));
    lineage =
        new Lineage(
            env.taskServices(),
            env.closureSerializer(),
            env.driverServices().outputCommitCoordinator(),
            jobs,
            cleaner);
    checkpoints = new Checkpoints(lineage);
  }

  /** Refuses what cannot work, and settles where the driver listens. Nothing is started. */
  public static Backends prepare(SparkConf conf) throws SparkException {
    RivalSpark.refuse();
    Settings settings = conf.toSettings();
    String master =
        settings
            .get(MasterUrl.MASTER)
            .orElseThrow(
                () ->
                    new SparkException(
                        "A master URL must be set in your configuration. Call setMaster(\"local[*]\"), or give spark-submit --master."));
    if (!settings.contains(APP_NAME)) {
      throw new SparkException(
          "An application name must be set in your configuration. Call setAppName.");
    }
    settings.get(LogLevels.LEVEL).ifPresent(LogLevels::set);
    Backends backends = Backends.forMaster(master, settings);
    if (!backends.isLocal()) {
      NettyVersion.refuseOld();
    }
    UnknownSettings.warnAbout(settings);
    HadoopLogin.perform(settings);
    if (MasterUrl.staysOnThisHost(settings)) {
      conf.set(SparkEnv.DRIVER_HOST.key(), Hosts.LOOPBACK)
          .remove(SparkEnv.DRIVER_BIND_ADDRESS.key());
    } else if (!settings.contains(SparkEnv.DRIVER_HOST)) {
      conf.set(SparkEnv.DRIVER_HOST.key(), Hosts.localHostName());
    }
    conf.setIfMissing(SparkEnv.DRIVER_PORT.key(), "0");
    return backends;
  }

  /** Takes over {@code env}. If starting fails, everything is stopped again. */
  public static Driver start(SparkConf conf, SparkEnv env, Backends backends) {
    Driver driver = null;
    try {
      driver = new Driver(env, backends);
      driver.begin(conf);
      return driver;
    } catch (Throwable failure) {
      if (driver != null) {
        driver.stop(ApplicationOutcome.failed("Its context could not start."));
      } else {
        env.driverServices().listenerBus().stop();
        env.close();
      }
      throw failure;
    }
  }

  private void begin(SparkConf conf) {
    Runtime.getRuntime().addShutdownHook(shutdownHook);
    bus.addExtraListeners(conf);
    applicationId = backend.start();
    conf.set(APP_ID.key(), applicationId);
    String appName = env.settings().get(APP_NAME).orElseThrow();
    optionalServices.start(
        new ServiceContext(
            env.settings().with(APP_ID.key(), applicationId),
            env.securityManager(),
            env.taskServices().files(),
            appName,
            applicationId,
            SPARK_VERSION,
            resources,
            jobId -> cancelJobs(job -> job.id() == jobId, "from the web UI"),
            () -> fleet.tell(new Order.ReportProgress(), false)),
        bus);
    // Executors are announced from the scheduler's thread, so this is the first event.
    bus.post(new SchedulerEvent.ApplicationStarted(appName, applicationId, scheduler.now()));
    scheduler.start(backend, cleaner::sweep);
    for (String jar : env.settings().get(JARS)) {
      artifacts().addJar(jar);
    }
    for (String file : env.settings().get(FILES)) {
      artifacts().addFile(file, true);
    }
    for (String archive : env.settings().get(ARCHIVES)) {
      artifacts().addArchive(archive);
    }
  }

  private void discard(Parcel parcel) {
    scheduler.post(new LoopEvent.ParcelRead(parcel));
  }

  private void giveUp(String reason) {
    board.close(reason);
  }

  public void cancelJobs(Predicate<JobSpec> which, String reason) {
    scheduler.post(new LoopEvent.JobsCancelled(which, reason));
  }

  /** Fails the group's later jobs as they start. */
  public void barJobGroup(String groupId, String reason) {
    board.barGroup(groupId, reason);
  }

  public boolean killAttempt(long taskId, boolean interrupt, String reason)
      throws InterruptedException {
    return fleet.killAttempt(taskId, interrupt, reason);
  }

  /** The persisted datasets of which anything is cached. */
  public List<RDDInfo> cachedDatasets() throws InterruptedException {
    List<RDDInfo> cached = new ArrayList<>();
    for (Dataset<?> dataset : persistedDatasets().values()) {
      CacheTotals totals = fleet.cacheTotals(dataset.id());
      if (totals.partitions() > 0) {
        String name = Objects.requireNonNullElse(dataset.name(), dataset.callSite().toString());
        cached.add(
            new RDDInfo(
                dataset.id(),
                name,
                dataset.numPartitions(),
                dataset.storageLevel(),
                totals.partitions(),
                totals.memoryBytes(),
                totals.diskBytes()));
      }
    }
    return cached;
  }

  public void setLogLevel(String level) {
    LogLevels.set(level);
    fleet.tell(new Order.SetLogLevel(level), false);
  }

  public void stop(int exitCode) {
    stop(board.tally.outcome(exitCode, false));
  }

  private void stop(ApplicationOutcome ending) {
    if (!stopped.compareAndSet(false, true)) {
      return;
    }
    outcome = ending;
    board.stop();
    cancelJobs(job -> true, "because the SparkContext was stopped");
    scheduler.stop();
    for (Runnable step : List.<Runnable>of(backend::stop, this::announceEnd, env::close)) {
      try {
        step.run();
      } catch (Throwable e) {
        LOG.warn("Part of the SparkContext did not stop cleanly.", e);
      }
    }
    cleanedUp.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException shuttingDown) {
      LOG.debug("Stopped while the JVM was exiting.");
    }
  }

  /** Another thread may be halfway through stopping, and would be cut short by the exit. */
  private void stopBeforeExit() {
    stop(board.tally.outcome(0, true));
    try {
      if (!cleanedUp.await(EXIT_WAIT_SECONDS, TimeUnit.SECONDS)) {
        LOG.warn("The JVM exits before the SparkContext has finished stopping.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void announceEnd() {
    board.awaitEmpty();
    bus.post(new SchedulerEvent.ApplicationEnded(scheduler.now()));
    bus.stop();
  }

  public boolean isStopped() {
    return stopped.get();
  }

  public String applicationId() {
    return applicationId;
  }

  /** Waits until the web UI, if there is one, is served. */
  public Optional<String> uiWebUrl() {
    return optionalServices.uiWebUrl().join();
  }

  public Map<String, ResourceInformation> resources() {
    return CustomResources.describe(resources);
  }

  public SparkEnv env() {
    return env;
  }

  public Lineage lineage() {
    return lineage;
  }

  public Checkpoints checkpoints() {
    return checkpoints;
  }

  public ArtifactRegistry artifacts() {
    return env.driverServices().artifacts();
  }

  public LiveListenerBus listenerBus() {
    return bus;
  }

  public LocalProperties localProperties() {
    return localProperties;
  }

  public Map<Integer, Dataset<?>> persistedDatasets() {
    return cleaner.persistedDatasets();
  }

  public <T> Broadcast<T> broadcast(T value) {
    board.requireRunning();
    return broadcasts.create(value);
  }

  public void register(AccumulatorV2<?, ?> accumulator, @Nullable String name) {
    accumulators.register(accumulator, name);
  }
}
