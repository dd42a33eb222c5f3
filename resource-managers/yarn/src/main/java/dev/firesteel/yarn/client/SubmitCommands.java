package dev.firesteel.yarn.client;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.Submission;
import dev.firesteel.core.cluster.jvm.DriverJvm;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** What spark-submit does when the driver runs on YARN. Each method returns the exit code. */
final class SubmitCommands {
  static final Setting<Boolean> WAIT =
      Setting.bool("spark.yarn.submit.waitAppCompletion", true)
          .describedAs(
              "Whether spark-submit waits for the end of a cluster-mode application on YARN.");

  private SubmitCommands() {}

  static int submit(Submission submission) throws IOException {
    Settings settings = submission.settings();
    new YarnClusterManager().check(submission.master(), settings);
    DriverJvm.javaOptions(settings);
    boolean waits = settings.get(WAIT);
    String secret =
        new SecurityManager(SecurityManager.withSecret(settings)).credentials().secret();
    try (YarnApplication application = new YarnApplication(settings)) {
      ApplicationSubmissionContext context = application.prepare(secret, Optional.of(submission));
      application.submit(context);
      ApplicationReport report = application.await(context.getApplicationId(), running -> !waits);
      System.err.println(YarnApplication.describe(report));
      boolean hasFailed =
          YarnApplication.hasEnded(report)
              && report.getFinalApplicationStatus() != FinalApplicationStatus.SUCCEEDED;
      return hasFailed ? 1 : 0;
    } catch (YarnException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  static int show(String id, Settings settings, boolean killFirst) throws IOException {
    ApplicationId parsed = ApplicationId.fromString(id);
    try (YarnApplication application = new YarnApplication(settings)) {
      if (killFirst) {
        application.kill(parsed);
      }
      System.out.println(YarnApplication.describe(application.report(parsed)));
      return 0;
    } catch (YarnException e) {
      throw new IOException(String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
    }
  }
}
