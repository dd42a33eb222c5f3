package dev.firesteel.core.cluster;

import dev.firesteel.common.Internal;
import dev.firesteel.common.Public;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.env.TaskResources;
import dev.firesteel.core.scheduler.AllocationRules;
import dev.firesteel.core.scheduler.ExecutorAllocation;
import dev.firesteel.core.scheduler.ExecutorOffer;
import dev.firesteel.core.scheduler.ExecutorSupply;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.network.TransportConf;
import dev.firesteel.rpc.RpcAddress;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs tasks in executor JVMs that stay for the whole application. A subclass gets those JVMs from
 * a cluster manager; each connects here and registers.
 *
 * <p>An executor is lost when the manager says so, when its connection ends, or when it stays
 * silent for {@code spark.network.timeout}. It never comes back: its id stays refused.
 */
@Public
public abstract class CoarseGrainedSchedulerBackend implements SchedulerBackend {
  private static final Logger LOG = LoggerFactory.getLogger(CoarseGrainedSchedulerBackend.class);

  private static final long LOOK_INTERVAL_MILLIS = 500;

  /** A longer gap between looks was the driver's own pause, and is not held against executors. */
  private static final long LONGEST_LOOK_MILLIS = 2_000;

  protected final BackendContext context;
  private final long timeoutMillis;
  private final AllocationRules rules;
  private final AtomicInteger registeredCores = new AtomicInteger();

  // These belong to the scheduler's thread.
  private final Map<String, ExecutorLink> links = new HashMap<>();
  private final Set<String> lostIds = new HashSet<>();
  private final List<ExecutorLink> withUnsentOrders = new ArrayList<>();
  private final ExecutorAllocation allocation;
  private long lastLook;

  private volatile @Nullable FallbackFolder fallback;

  protected CoarseGrainedSchedulerBackend(BackendContext context) {
    this.context = context;
    Settings settings = context.sparkEnv().settings();
    this.timeoutMillis = settings.get(TransportConf.NETWORK_TIMEOUT).toMillis();
    if (settings.get(CoarseGrainedExecutorBackend.HEARTBEAT_INTERVAL).toMillis() >= timeoutMillis) {
      throw new IllegalArgumentException(
          "spark.executor.heartbeatInterval must be below spark.network.timeout, or every idle executor would count as lost.");
    }
    this.rules = AllocationRules.of(settings);
    int expectedSlots =
        TaskResources.slots(settings, settings.get(TaskResources.EXECUTOR_CORES).orElse(1));
    this.allocation =
        new ExecutorAllocation(
            rules,
            expectedSlots,
            context.scheduler().taskScheduler(),
            context.scheduler().dagScheduler(),
            new Supply());
  }

  /** Announces the application to the manager and returns its id. No executor may start yet. */
  protected abstract String registerApplication();

  /**
   * Asks the manager for executors, each to be started as {@link ExecutorCommand} says. Does not
   * wait.
   */
  protected abstract void requestExecutors();

  /** Has the manager end and replace an executor that was given up. Must not block. */
  protected abstract void killExecutor(String executorId);

  /** Ends the executors and the application's registration. Also called if starting failed. */
  protected abstract void releaseCluster();

  /**
   * Under dynamic allocation: the application now wants this many executors, counting those that
   * run. None is to be ended because the number went down. Must not block.
   */
  protected void wantExecutors(int total) {}

  /** Has the manager end an idle or drained executor, which is no failure. Must not block. */
  protected void releaseExecutor(String executorId) {
    killExecutor(executorId);
  }

  /** How many executors to ask for at first, perhaps none. Empty without dynamic allocation. */
  protected final OptionalInt initialExecutors() {
    return rules.enabled() ? OptionalInt.of(rules.initial()) : OptionalInt.empty();
  }

  /** {@code spark.executor.instances}, for a manager that starts a fixed number of executors. */
  protected final Optional<Integer> configuredExecutors() {
    return context.env().settings().get(AllocationRules.INSTANCES);
  }

  /**
   * For the manager, from any thread: the executor gets no more tasks. {@link #releaseExecutor}
   * follows once its tasks have ended and it has handed over what it holds. If it is lost before
   * that, no task is charged with a failure.
   */
  protected final void drainExecutor(String executorId, String reason) {
    context.scheduler().post(new LoopEvent.ExecutorDraining(this, executorId, reason));
  }

  /** Must not block. */
  protected void executorRegistered(String executorId) {}

  /** The executor's connection has ended, or it has been given up. Must not block. */
  protected void executorDisconnected(String executorId) {}

  /** A Hadoop token file of the delegation tokens that the manager renews, or empty. */
  protected byte[] managedTokens() {
    return new byte[0];
  }

  /** For a manager that needs them itself; executors get them anyway. Must not block. */
  protected void tokensChanged(SealedTokens tokens) {}

  /** How long an executor whose connection has ended waits for the manager to say why. */
  protected Duration exitReasonWait() {
    return Duration.ofSeconds(2);
  }

  /** The cores that the manager has granted, whose executors may still be starting. */
  protected int grantedCores() {
    return 0;
  }

  /**
   * For the manager, from any thread. It may repeat itself, or name an executor that never
   * registered.
   */
  protected final void removeExecutor(String executorId, String reason, boolean causedByApp) {
    context.scheduler().post(new LoopEvent.ExecutorLost(this, executorId, reason, causedByApp));
  }

  /** For the manager, from any thread: no job can run any more. */
  protected final void failApplication(String message) {
    context.onFatal().accept(message);
  }

  /** Where executors connect. */
  protected final RpcAddress driverAddress() {
    return context.sparkEnv().rpcEnv().address().orElseThrow();
  }

  @Override
  @Internal
  public final String start() {
    SparkEnv env = context.sparkEnv();
    DriverEndpoint endpoint = new DriverEndpoint(this, context);
    env.rpcEnv().setupEndpoint(DriverMessage.ENDPOINT, DriverMessage.PROTOCOL, endpoint);
    String appId = registerApplication();
    FallbackFolder folder =
        FallbackFolder.create(env.settings(), env.taskServices().files(), appId);
    if (folder != null) {
      fallback = folder;
      context.scheduler().dagScheduler().fallBackTo(folder);
    }
    SecurityManager security = env.securityManager();
    security.admitApplication(appId);
    String host = driverAddress().host();
    try {
      env.blockTransfer()
          .listen(env.settings().get(SparkEnv.DRIVER_BIND_ADDRESS).orElse(host), host, security);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    env.taskServices()
        .files()
        .shareTokens(
            managedTokens(),
            tokens -> {
              SealedTokens sealed = SealedTokens.of(tokens, security.applicationSecret(appId));
              endpoint.handOut(sealed);
              tokensChanged(sealed);
            });
    requestExecutors();
    return appId;
  }

  @Override
  @Internal
  public final void stop() {
    try {
      releaseCluster();
    } finally {
      FallbackFolder folder = fallback;
      if (folder != null) {
        folder.close();
      }
    }
  }

  @Override
  @Internal
  public final int defaultParallelism() {
    return Math.max(2, Math.max(registeredCores.get(), grantedCores()));
  }

  @Override
  @Internal
  public final void send(String executorId, Order order) {
    ExecutorLink link = links.get(executorId);
    if (link != null && link.add(order)) {
      withUnsentOrders.add(link);
    }
  }

  @Override
  @Internal
  public final void discard(Parcel parcel) {
    if (parcel instanceof Parcel.Stored stored) {
      if (stored.holder().executorId().equals(SparkEnv.DRIVER_ID)) {
        context.sparkEnv().parcels().discard(parcel);
      } else {
        send(stored.holder().executorId(), new Order.RemoveBlob(stored.name()));
      }
    }
  }

  @Override
  @Internal
  public final CompletableFuture<?> sync() {
    return CompletableFuture.allOf(
        links.values().stream().map(ExecutorLink::sync).toArray(CompletableFuture<?>[]::new));
  }

  @Override
  @Internal
  public final void idle(long now) {
    allocation.update(now);
    for (ExecutorLink link : withUnsentOrders) {
      link.flush();
    }
    withUnsentOrders.clear();
    if (now - lastLook >= LOOK_INTERVAL_MILLIS) {
      links.values().forEach(ExecutorLink::flush);
      lookForSilence(Math.min(now - lastLook, LONGEST_LOOK_MILLIS));
      lastLook = now;
    }
  }

  private void lookForSilence(long elapsedMillis) {
    for (ExecutorLink link : links.values()) {
      link.silentMillis = link.heard ? 0 : link.silentMillis + elapsedMillis;
      link.heard = false;
      if (link.silentMillis >= (link.disconnected ? exitReasonWait().toMillis() : timeoutMillis)) {
        killExecutor(link.executorId);
        removeExecutor(
            link.executorId,
            link.disconnected
                ? "Its connection to the driver ended."
                : "It sent no heartbeat for " + link.silentMillis + " ms (spark.network.timeout).",
            true);
      }
    }
  }

  final void register(ExecutorLink link, ExecutorOffer offer, long now) {
    if (lostIds.contains(link.executorId) || links.putIfAbsent(link.executorId, link) != null) {
      link.disconnect();
      return;
    }
    registeredCores.addAndGet(link.cores);
    if (offer.slots() == 0) {
      failApplication(
          "Executor "
              + link.executorId
              + " has "
              + link.cores
              + " cores, fewer than spark.task.cpus. Set spark.executor.cores.");
      return;
    }
    context.scheduler().dagScheduler().executorAdded(offer, now);
    executorRegistered(link.executorId);
    LOG.info(
        "Executor {} has started on {}, with {} core(s).",
        link.executorId,
        offer.server().host(),
        link.cores);
  }

  final void disconnected(ExecutorLink link) {
    if (links.get(link.executorId) == link) {
      link.disconnected = true;
      link.silentMillis = 0;
      context.scheduler().dagScheduler().executorSuspended(link.executorId);
      executorDisconnected(link.executorId);
    }
  }

  final void drain(String executorId, String reason, long now) {
    if (links.containsKey(executorId)) {
      LOG.info("Draining executor {}: {}", executorId, reason);
      allocation.drain(executorId, reason, now);
    } else if (lostIds.add(executorId)) {
      releaseExecutor(executorId);
    }
  }

  final void lose(String executorId, String reason, boolean causedByApp, long now) {
    if (unlink(executorId)) {
      LOG.warn("Lost executor {}: {}", executorId, reason);
      context.scheduler().dagScheduler().executorLost(executorId, reason, causedByApp, now);
    }
  }

  /** Returns whether the executor was registered. */
  private boolean unlink(String executorId) {
    lostIds.add(executorId);
    ExecutorLink link = links.remove(executorId);
    if (link != null) {
      registeredCores.addAndGet(-link.cores);
      link.disconnect();
      context.sparkEnv().blockTransfer().abandon(executorId);
      if (!link.disconnected) {
        executorDisconnected(executorId);
      }
    }
    return link != null;
  }

  private final class Supply implements ExecutorSupply {
    @Override
    public void want(int total) {
      wantExecutors(total);
    }

    @Override
    public void release(String executorId, String reason) {
      LOG.info("Released executor {}: {}", executorId, reason);
      releaseExecutor(executorId);
      unlink(executorId);
    }
  }
}
