package dev.firesteel.yarn.client;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.Submission;
import dev.firesteel.hadoop.security.DelegationTokens;
import dev.firesteel.hadoop.security.Logins;
import dev.firesteel.hadoop.security.Tickets;
import dev.firesteel.yarn.launch.YarnConfigurations;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One application as its submitter sees it: checked, staged, submitted, watched and cleaned up. */
final class YarnApplication implements AutoCloseable {
  static final Setting<Duration> REPORT_INTERVAL =
      Setting.duration("spark.yarn.report.interval", "1s", TimeUnit.MILLISECONDS)
          .atLeast(1)
          .describedAs("How often a submitter that waits asks YARN about its application.");

  private static final Logger LOG = LoggerFactory.getLogger(YarnApplication.class);

  private interface Call<T> {
    T make() throws IOException, YarnException;
  }

  private final Settings settings;
  private final Configuration configuration;
  private final YarnClient client;
  private volatile @Nullable StagingFolder staging;
  private byte[] renewedTokens = new byte[0];
  private volatile boolean isRunning;
  private volatile @Nullable YarnApplicationState lastState;

  YarnApplication(Settings settings) {
    this.settings = settings;
    configuration = YarnConfigurations.create(settings);
    Logins.logIn(Logins.ofSubmitter(settings), configuration);
    client = YarnClient.createYarnClient();
    client.init(configuration);
    client.start();
  }

  /** Gets an id and uploads the files. With a program, the driver will run on the cluster. */
  ApplicationSubmissionContext prepare(String secret, Optional<Submission> program)
      throws IOException, YarnException {
    SubmittedTokens tokens = new SubmittedTokens(settings, configuration);
    renewedTokens = DelegationTokens.toBytes(tokens.renewed());
    YarnClientApplication created = explaining(client::createApplication);
    ApplicationSubmissionContext context = created.getApplicationSubmissionContext();
    MasterContainer master = new MasterContainer(settings, program);
    master.describe(context, created.getNewApplicationResponse().getMaximumResourceCapability());
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    StagingFolder folder =
        new StagingFolder(settings, configuration, user, context.getApplicationId().toString());
    staging = folder;
    context.setAMContainerSpec(master.stage(folder, user, secret, tokens.all()));
    return context;
  }

  /** A token file of those that the ResourceManager renews for the prepared application. */
  byte[] renewedTokens() {
    return renewedTokens;
  }

  void submit(ApplicationSubmissionContext context) throws IOException, YarnException {
    client.submitApplication(context);
    isRunning = true;
  }

  ApplicationReport report(ApplicationId id) throws IOException, YarnException {
    ApplicationReport report = explaining(() -> client.getApplicationReport(id));
    if (hasEnded(report)) {
      isRunning = false;
    }
    return report;
  }

  /** Waits until the application has ended, or is as wanted. Logs each change of its state. */
  ApplicationReport await(ApplicationId id, Predicate<ApplicationReport> wanted)
      throws IOException, YarnException {
    while (true) {
      ApplicationReport report = report(id);
      if (report.getYarnApplicationState() != lastState) {
        lastState = report.getYarnApplicationState();
        LOG.info("Application report for {} (state: {})", id, lastState);
      }
      if (hasEnded(report) || wanted.test(report)) {
        return report;
      }
      try {
        Thread.sleep(settings.get(REPORT_INTERVAL).toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Interrupted while waiting for " + id + ".");
      }
    }
  }

  /** Whether it was submitted from here, and has not been seen to end. */
  boolean isRunning() {
    return isRunning;
  }

  void kill(ApplicationId id) throws IOException, YarnException {
    report(id); // Tells a user without a ticket so.
    client.killApplication(id);
    isRunning = false;
  }

  private static <T> T explaining(Call<T> call) throws IOException, YarnException {
    try {
      return call.make();
    } catch (IOException e) {
      throw new IOException(Tickets.explain(e, UserGroupInformation.getCurrentUser()), e);
    }
  }

  static boolean hasEnded(ApplicationReport report) {
    return switch (report.getYarnApplicationState()) {
      case FINISHED, FAILED, KILLED -> true;
      default -> false;
    };
  }

  static String describe(ApplicationReport report) {
    String state =
        hasEnded(report)
            ? " has ended: " + report.getFinalApplicationStatus()
            : " is " + report.getYarnApplicationState();
    return ("Application " + report.getApplicationId() + state + ". " + report.getDiagnostics())
        .strip();
  }

  /** Deletes the staged files, unless the application still needs them. */
  @Override
  public void close() {
    StagingFolder folder = staging;
    if (folder != null) {
      folder.close(isRunning);
    }
    client.stop();
  }
}
