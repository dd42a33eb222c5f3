package dev.firesteel.deploy.submit;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ClusterSubmitter;
import dev.firesteel.core.cluster.Submission;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.rest.RestServer;
import dev.firesteel.deploy.submit.SubmissionClient.Answer;
import dev.firesteel.network.AuthenticationException;
import dev.firesteel.network.TransportConf;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Submits, follows and kills the drivers that a standalone cluster runs. */
public final class StandaloneSubmitter implements ClusterSubmitter {
  static final Setting<Boolean> WAIT =
      Setting.bool("spark.standalone.submit.waitAppCompletion", false)
          .describedAs(
              "Whether spark-submit waits for a cluster-mode driver, and exits with 0 only if that succeeded.");

  private static final long POLL_MILLIS = 250;

  @Override
  public boolean accepts(String master) {
    return master.startsWith(MasterAddresses.SCHEME);
  }

  @Override
  public int submit(Submission submission) throws IOException {
    if (submission.resource().isEmpty()) {
      throw new IllegalArgumentException("Cluster mode needs the application's jar.");
    }
    Settings settings = submission.settings();
    boolean waits = settings.get(WAIT);
    DriverDescription driver =
        new DriverDescription(
            submission.resource(),
            submission.mainClass(),
            submission.arguments(),
            settings.asMap(),
            Map.of());
    MasterAddresses masters = MasterAddresses.parse(List.of(submission.master()));
    boolean mayBeRest =
        (settings.contains(RestServer.ENABLED) && settings.get(RestServer.ENABLED))
            || masters.addresses().get(0).port() == settings.get(RestServer.PORT);
    try (SubmissionClient client = connect(masters, settings, mayBeRest)) {
      Answer answer = successful(client.submit(driver));
      System.out.println(answer.message());
      return waits ? follow(client, answer.id(), settings.get(TransportConf.NETWORK_TIMEOUT)) : 0;
    }
  }

  @Override
  public int status(String master, String id, Settings settings) throws IOException {
    try (SubmissionClient client =
        connect(MasterAddresses.parse(List.of(master)), settings, true)) {
      System.out.println(describe(known(client.status(id), id)));
      return 0;
    }
  }

  @Override
  public int kill(String master, String id, Settings settings) throws IOException {
    try (SubmissionClient client =
        connect(MasterAddresses.parse(List.of(master)), settings, true)) {
      System.out.println(successful(client.kill(id)).message());
      return 0;
    }
  }

  private static SubmissionClient connect(
      MasterAddresses masters, Settings settings, boolean mayBeRest) {
    SecurityManager security = new SecurityManager(settings);
    // Asking an RPC port for HTTP leaves a warning in the Master's log, so the usual one is spared.
    if (mayBeRest && masters.addresses().get(0).port() != MasterAddresses.USUAL_PORT) {
      RestClient rest = new RestClient(masters, settings, security);
      if (rest.isServed()) {
        return rest;
      }
    }
    return new RpcClient(masters, settings, security);
  }

  /** Prints each change until the driver has ended. */
  private int follow(SubmissionClient client, String id, Duration patience) throws IOException {
    String shown = "";
    while (true) {
      Answer answer = known(statusThroughFailover(client, id, patience), id);
      if (!describe(answer).equals(shown)) {
        shown = describe(answer);
        System.out.println(shown);
      }
      DriverState state = answer.state().orElseThrow();
      if (state.hasEnded()) {
        return state == DriverState.FINISHED ? 0 : 1;
      }
      pause();
    }
  }

  private static Answer statusThroughFailover(SubmissionClient client, String id, Duration patience)
      throws IOException {
    long start = System.nanoTime();
    while (true) {
      try {
        return client.status(id);
      } catch (AuthenticationException e) {
        throw e;
      } catch (IOException e) {
        if (System.nanoTime() - start > patience.toNanos()) {
          throw new IOException(
              "Lost track of " + id + ", which may still run. " + e.getMessage(), e);
        }
        pause();
      }
    }
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(POLL_MILLIS);
    } catch (InterruptedException e) {
      throw SubmissionClient.interrupted();
    }
  }

  private static String describe(Answer answer) {
    return "State of "
        + answer.id()
        + " is "
        + answer.state().orElseThrow()
        + (answer.worker().isEmpty() ? "" : ", on " + answer.worker())
        + (answer.message().isEmpty() ? "" : ": " + answer.message());
  }

  private static Answer successful(Answer answer) throws IOException {
    if (!answer.success()) {
      throw new IOException(answer.message());
    }
    return answer;
  }

  private static Answer known(Answer answer, String id) throws IOException {
    if (answer.state().isEmpty()) {
      throw new IOException(
          "The Master does not know " + id + ": it was never submitted, or has been forgotten.");
    }
    return answer;
  }
}
