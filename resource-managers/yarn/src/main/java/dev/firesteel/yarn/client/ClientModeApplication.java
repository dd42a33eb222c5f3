package dev.firesteel.yarn.client;

import dev.firesteel.common.Settings;
import dev.firesteel.rpc.RpcAddress;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The YARN application of a context that runs outside the cluster. It ends when the context does.
 */
final class ClientModeApplication {
  private static final long END_WAIT_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final YarnApplication application;
  private volatile @Nullable ApplicationId id;
  private volatile int lastAttempt;

  ClientModeApplication(Settings settings) {
    application = new YarnApplication(settings);
  }

  /** Returns the application's id. */
  String submit(String secret) throws IOException {
    try {
      ApplicationSubmissionContext context = application.prepare(secret, Optional.empty());
      id = context.getApplicationId();
      application.submit(context);
      return context.getApplicationId().toString();
    } catch (YarnException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  byte[] renewedTokens() {
    return application.renewedTokens();
  }

  /** Waits for an ApplicationMaster other than the last one. Throws if the application ends. */
  RpcAddress awaitNextMaster() throws IOException {
    ApplicationReport report;
    try {
      report = application.await(Objects.requireNonNull(id), this::hasNewMaster);
    } catch (YarnException e) {
      throw new IOException(e.getMessage(), e);
    }
    if (YarnApplication.hasEnded(report)) {
      throw new IOException(YarnApplication.describe(report));
    }
    lastAttempt = report.getCurrentApplicationAttemptId().getAttemptId();
    return new RpcAddress(report.getHost(), report.getRpcPort());
  }

  private boolean hasNewMaster(ApplicationReport report) {
    return report.getYarnApplicationState() == YarnApplicationState.RUNNING
        && report.getCurrentApplicationAttemptId().getAttemptId() > lastAttempt
        && report.getRpcPort() > 0;
  }

  /** Kills the application, unless its ApplicationMaster has been told to end it, and does. */
  void end(boolean hasMasterHeard) {
    ApplicationId submitted = id;
    try (application) {
      long start = System.nanoTime();
      if (submitted != null && hasMasterHeard) {
        application.await(submitted, running -> System.nanoTime() - start > END_WAIT_NANOS);
      }
      if (submitted != null && application.isRunning()) {
        application.kill(submitted);
      }
    } catch (IOException | YarnException e) {
      LoggerFactory.getLogger(ClientModeApplication.class)
          .warn("Could not end {}: {}", submitted, e.toString());
    }
  }
}
