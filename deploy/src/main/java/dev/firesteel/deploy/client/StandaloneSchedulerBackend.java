package dev.firesteel.deploy.client;

import dev.firesteel.common.Clock;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.CoarseGrainedSchedulerBackend;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ExecutorLoss;

/** Gets an application's executors from a Master. */
public final class StandaloneSchedulerBackend extends CoarseGrainedSchedulerBackend {
  private final Runnable shutdownCallback;
  private final StandaloneAppClient client;

  /**
   * @param shutdownCallback runs last when the backend stops
   */
  public StandaloneSchedulerBackend(
      BackendContext context, MasterAddresses masters, Runnable shutdownCallback) {
    super(context);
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
    return client.register(context.env().rpcEnv());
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
      client.stop();
    } finally {
      shutdownCallback.run();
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
