package dev.firesteel.deploy.client;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.CoarseGrainedSchedulerBackend;
import dev.firesteel.core.cluster.MainMethod;
import dev.firesteel.core.env.MasterUrl;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ExecutorLoss;
import org.jspecify.annotations.Nullable;

/** Gets an application's executors from a Master. */
public final class StandaloneSchedulerBackend extends CoarseGrainedSchedulerBackend {
  private final MasterAddresses masters;
  private final Runnable shutdownCallback;
  private final StandaloneAppClient client;
  private volatile @Nullable String applicationId;

  /**
   * @param shutdownCallback runs last when the backend stops
   */
  public StandaloneSchedulerBackend(
      BackendContext context, MasterAddresses masters, Runnable shutdownCallback) {
    super(context);
    this.masters = masters;
    this.shutdownCallback = shutdownCallback;
    ApplicationDescription description =
        ExecutorSettings.of(context.env().settings()).describe(context.appName(), driverAddress());
    ApplicationState state = new ApplicationState(description, context.env().settings());
    this.client =
        new StandaloneAppClient(
            context.env().rpcEnv(), masters, state, new Listener(), Clock.system());
  }

  @Override
  protected String registerApplication() {
    String id = client.register(context.env().rpcEnv());
    applicationId = id;
    return id;
  }

  @Override
  protected void requestExecutors() {
    client.requestExecutors(initialExecutors().orElse(Integer.MAX_VALUE));
    var unused = context.uiWebUrl().thenAccept(client::servingWebUiAt);
  }

  @Override
  protected void wantExecutors(int total) {
    client.wantExecutors(total);
  }

  @Override
  protected void releaseExecutor(String executorId) {
    client.abandon(Integer.parseInt(executorId));
  }

  @Override
  protected int grantedCores() {
    return client.grantedCores();
  }

  @Override
  protected void executorRegistered(String executorId) {
    client.executorConnected(Integer.parseInt(executorId));
  }

  @Override
  protected void executorDisconnected(String executorId) {
    client.executorDisconnected(Integer.parseInt(executorId));
  }

  @Override
  protected void killExecutor(String executorId) {
    client.abandon(Integer.parseInt(executorId));
  }

  @Override
  protected void releaseCluster() {
    try {
      ApplicationOutcome outcome = context.outcome();
      client.stop(outcome);
      if (outcome.kind() != ApplicationOutcome.Kind.FAILED) {
        watchTheRestOfMain();
      }
    } finally {
      shutdownCallback.run();
    }
  }

  /** The Master of a local cluster does not outlast the context. */
  private void watchTheRestOfMain() {
    String id = applicationId;
    Settings settings = context.env().settings();
    if (id != null && !MasterUrl.staysOnThisHost(settings)) {
      MainMethod.whenItThrows(
          new LateFailure(id, masters, settings, context.env().securityManager()));
    }
  }

  private final class Listener implements StandaloneAppClient.Listener {
    @Override
    public void executorLost(ExecutorLoss loss) {
      removeExecutor(Integer.toString(loss.executor()), loss.reason(), loss.exited());
    }

    @Override
    public void executorDraining(int executor) {
      drainExecutor(Integer.toString(executor), "Its Worker is stopping.");
    }

    @Override
    public void failed(String reason) {
      failApplication(reason);
    }
  }
}
