package dev.firesteel.yarn.client;

import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.CoarseGrainedSchedulerBackend;
import dev.firesteel.core.cluster.SealedTokens;
import dev.firesteel.network.TransportConf;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.yarn.launch.ApplicationMasterMessage;
import dev.firesteel.yarn.launch.ApplicationPlan;
import dev.firesteel.yarn.launch.ContainerSize;
import dev.firesteel.yarn.launch.DriverNotice;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Gets a context's executors from an ApplicationMaster. In client mode it submits one, and follows
 * it from attempt to attempt. In cluster mode the ApplicationMaster has started this JVM.
 */
final class YarnSchedulerBackend extends CoarseGrainedSchedulerBackend {
  private static final int DEFAULT_EXECUTORS = 2;

  private final Settings settings;
  private final Settings fromMaster = Settings.fromSystemProperties();
  private final int executorCores;
  private final Set<String> executors = ConcurrentHashMap.newKeySet();
  private final @Nullable ClientModeApplication application;
  private final Thread follower = Threads.daemon("firesteel-yarn-follower", this::followMasters);
  private final Semaphore disconnections = new Semaphore(0);
  private volatile @Nullable RpcEndpointRef<ApplicationMasterMessage> master;
  private @Nullable SealedTokens tokens; // Guarded by this.
  private volatile int wanted;
  private volatile boolean isStopping;

  YarnSchedulerBackend(BackendContext context) {
    super(context);
    settings = context.env().settings();
    executorCores = ContainerSize.ofExecutor(settings).cores();
    wanted = initialExecutors().orElse(configuredExecutors().orElse(DEFAULT_EXECUTORS));
    if (wanted == 0 && initialExecutors().isEmpty()) {
      throw new IllegalArgumentException(
          "spark.executor.instances is 0, so no task could ever run.");
    }
    boolean isInContainer = fromMaster.contains(ApplicationMasterMessage.ADDRESS);
    if (!isInContainer && settings.raw("spark.submit.deployMode").orElse("").equals("cluster")) {
      throw new IllegalArgumentException(
          "A SparkContext cannot move its driver to YARN. Use spark-submit --deploy-mode cluster.");
    }
    application = isInContainer ? null : new ClientModeApplication(settings);
  }

  @Override
  protected String registerApplication() {
    context
        .env()
        .rpcEnv()
        .setupEndpoint(DriverNotice.ENDPOINT, DriverNotice.PROTOCOL, new Notices());
    try {
      return application == null
          ? fromMaster.get(ApplicationMasterMessage.APPLICATION_ID).orElseThrow()
          : application.submit(context.env().securityManager().credentials().secret());
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(
          new SparkException(String.valueOf(e.getMessage()), e));
    }
  }

  /** Waits for the ApplicationMaster, so that an application that cannot start gives no context. */
  @Override
  protected void requestExecutors() {
    try {
      connect();
      if (application != null) {
        follower.start();
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(
          new SparkException(String.valueOf(e.getMessage()), e));
    }
  }

  private void connect() throws IOException {
    RpcAddress address =
        application == null
            ? RpcAddress.parse(fromMaster.get(ApplicationMasterMessage.ADDRESS).orElseThrow())
            : application.awaitNextMaster();
    RpcEndpointRef<ApplicationMasterMessage> found =
        await(
            context
                .env()
                .rpcEnv()
                .connect(
                    address, ApplicationMasterMessage.ENDPOINT, ApplicationMasterMessage.PROTOCOL));
    CompletableFuture<Boolean> started;
    synchronized (this) {
      if (tokens != null) {
        found.send(new ApplicationMasterMessage.UseTokens(tokens));
      }
      started =
          found.ask(
              new ApplicationMasterMessage.Start(
                  driverAddress(), ApplicationPlan.travelling(settings), wanted));
      master = found;
    }
    try {
      await(started);
    } catch (IOException refused) {
      master = null;
      throw refused;
    }
  }

  private static <T> T await(CompletableFuture<T> answer) throws IOException {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw new IOException(
          "The ApplicationMaster did not agree: " + ExceptionUtils.getRootCause(e).getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Interrupted while waiting for the ApplicationMaster.", e);
    }
  }

  @Override
  protected synchronized void wantExecutors(int total) {
    wanted = total;
    tell(new ApplicationMasterMessage.Want(total));
  }

  @Override
  protected byte[] managedTokens() {
    return application == null ? new byte[0] : application.renewedTokens();
  }

  @Override
  protected synchronized void tokensChanged(SealedTokens latest) {
    tokens = latest;
    tell(new ApplicationMasterMessage.UseTokens(latest));
  }

  @Override
  protected void releaseExecutor(String executorId) {
    tell(new ApplicationMasterMessage.Release(executorId));
  }

  @Override
  protected void killExecutor(String executorId) {
    tell(new ApplicationMasterMessage.Abandon(executorId));
  }

  @Override
  protected void executorRegistered(String executorId) {
    executors.add(executorId);
    tell(new ApplicationMasterMessage.Registered(executorId));
  }

  @Override
  protected void executorDisconnected(String executorId) {
    executors.remove(executorId);
    tell(new ApplicationMasterMessage.Abandon(executorId));
  }

  @Override
  protected int grantedCores() {
    return (int) Math.min(Integer.MAX_VALUE, (long) wanted * executorCores);
  }

  @Override
  protected void releaseCluster() {
    isStopping = true;
    follower.interrupt();
    Threads.join(follower);
    RpcEndpointRef<ApplicationMasterMessage> current = master;
    boolean hasHeard =
        current != null
            && current.ask(new ApplicationMasterMessage.Stop()).exceptionally(gone -> false).join();
    if (application != null) {
      application.end(hasHeard);
    }
  }

  private void tell(ApplicationMasterMessage message) {
    RpcEndpointRef<ApplicationMasterMessage> current = master;
    if (current != null) {
      current.send(message);
    }
  }

  /**
   * After a loss YARN either starts another ApplicationMaster, or says how the application ended.
   */
  private void followMasters() {
    try {
      while (!isStopping) {
        awaitLossOf(Objects.requireNonNull(master));
        master = null;
        for (String executorId : executors) {
          removeExecutor(executorId, "Its ApplicationMaster has ended.", false);
        }
        connect();
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      if (!isStopping) {
        LoggerFactory.getLogger(YarnSchedulerBackend.class).error("{}", e.getMessage());
        failApplication(String.valueOf(e.getMessage()));
      }
    }
  }

  private void awaitLossOf(RpcEndpointRef<ApplicationMasterMessage> current)
      throws InterruptedException {
    Duration timeout = settings.get(TransportConf.NETWORK_TIMEOUT);
    try {
      while (true) {
        // Any disconnection brings the next heartbeat forward, and that one then tells.
        disconnections.tryAcquire(timeout.toMillis() / 4, TimeUnit.MILLISECONDS);
        current.ask(new ApplicationMasterMessage.Heartbeat(), timeout).get();
      }
    } catch (ExecutionException lost) {
      current.peer().disconnect();
    }
  }

  private final class Notices implements RpcEndpoint<DriverNotice> {
    @Override
    public void receive(DriverNotice notice, RpcCallContext call) {
      DriverNotice.ExecutorLost lost = (DriverNotice.ExecutorLost) notice;
      removeExecutor(lost.executorId(), lost.reason(), lost.causedByApp());
    }

    @Override
    public void onDisconnected(Peer peer) {
      disconnections.release();
    }
  }
}
