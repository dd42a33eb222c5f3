package dev.firesteel.deploy.master;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.Timeouts;
import java.time.Duration;

/** The Master's settings. Times are in milliseconds. */
record MasterRules(
    boolean spreadOut,
    int defaultCores,
    int maxExecutorRetries,
    long workerTimeout,
    long applicationTimeout,
    long launchTimeout,
    long workerWait,
    long recoveryTimeout,
    int retainedApplications,
    int retainedDrivers,
    int maxDrivers,
    boolean spreadOutDrivers) {
  private static final Setting<Boolean> SPREAD_OUT =
      Setting.bool("spark.deploy.spreadOutApps", true)
          .alsoNamed("spark.deploy.spreadOut")
          .describedAs("Whether the Master spreads executors over Workers, or packs them.");
  private static final Setting<Integer> DEFAULT_CORES =
      Setting.integer("spark.deploy.defaultCores", Integer.MAX_VALUE)
          .atLeast(1)
          .describedAs("The Master's limit for an application that sets no spark.cores.max.");
  static final Setting<Integer> MAX_EXECUTOR_RETRIES =
      Setting.integer("spark.deploy.maxExecutorRetries", 10)
          .atLeast(-1)
          .describedAs(
              "The Master fails an application that has no executor, once this many in a row have"
                  + " crashed at launch on each Worker that could run one. -1 means never.");
  static final Setting<Duration> APPLICATION_TIMEOUT =
      Setting.duration("spark.firesteel.deploy.applicationTimeout", "10m", SECONDS)
          .atLeast(10_000)
          .describedAs("The silence after which the Master takes a driver's executors away.");
  static final Setting<Duration> LAUNCH_TIMEOUT =
      Setting.duration("spark.firesteel.deploy.launchTimeout", "120s", SECONDS)
          .atLeast(1)
          .describedAs("How long the Master gives a new executor to reach its driver.");
  static final Setting<Duration> WORKER_WAIT =
      Setting.duration("spark.firesteel.deploy.workerWait", "30s", SECONDS)
          .atLeast(1)
          .describedAs(
              "How long the Master lets a new application wait while no Worker is big enough for one"
                  + " of its executors. Waiting for a busy Worker has no limit.");

  private static final Setting<Duration> RECOVERY_TIMEOUT =
      Setting.duration("spark.deploy.recoveryTimeout", "60s", SECONDS)
          .atLeast(1)
          .orElse(Timeouts.WORKER_TIMEOUT)
          .describedAs(
              "How long a new leader waits for the stored Workers and applications to report.");
  private static final Setting<Integer> RETAINED_APPLICATIONS =
      Setting.integer("spark.deploy.retainedApplications", 200)
          .atLeast(0)
          .describedAs("How many ended applications the Master remembers.");
  private static final Setting<Integer> RETAINED_DRIVERS =
      Setting.integer("spark.deploy.retainedDrivers", 200)
          .atLeast(1)
          .describedAs("How many ended drivers the Master remembers.");
  static final Setting<Integer> MAX_DRIVERS =
      Setting.integer("spark.deploy.maxDrivers", Integer.MAX_VALUE)
          .atLeast(1)
          .describedAs(
              "How many cluster-mode drivers run at once, so that they leave room for executors.");
  private static final Setting<Boolean> SPREAD_OUT_DRIVERS =
      Setting.bool("spark.deploy.spreadOutDrivers", true)
          .describedAs("Whether a driver goes to the Worker with most free cores, or with fewest.");

  static MasterRules of(Settings settings) {
    return new MasterRules(
        settings.get(SPREAD_OUT),
        settings.get(DEFAULT_CORES),
        settings.get(MAX_EXECUTOR_RETRIES),
        settings.get(Timeouts.WORKER_TIMEOUT).toMillis(),
        settings.get(APPLICATION_TIMEOUT).toMillis(),
        settings.get(LAUNCH_TIMEOUT).toMillis(),
        settings.get(WORKER_WAIT).toMillis(),
        settings.get(RECOVERY_TIMEOUT).toMillis(),
        settings.get(RETAINED_APPLICATIONS),
        settings.get(RETAINED_DRIVERS),
        settings.get(MAX_DRIVERS),
        settings.get(SPREAD_OUT_DRIVERS));
  }
}
