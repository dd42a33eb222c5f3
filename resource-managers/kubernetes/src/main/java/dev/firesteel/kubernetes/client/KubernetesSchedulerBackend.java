package dev.firesteel.kubernetes.client;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.CoarseGrainedSchedulerBackend;
import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import dev.firesteel.kubernetes.allocation.PodAllocation;
import dev.firesteel.kubernetes.pods.DriverPod;
import dev.firesteel.kubernetes.pods.ExecutorPods;
import dev.firesteel.kubernetes.pods.PodNames;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/** Gets a context's executors from the API server, wherever the driver runs. */
final class KubernetesSchedulerBackend extends CoarseGrainedSchedulerBackend {
  private static final int DEFAULT_EXECUTORS = 2;

  /** A kubelet kills an evicted pod first, and takes seconds to say so. */
  private static final Duration EXIT_REASON_WAIT = Duration.ofSeconds(20);

  private final String master;
  private final Settings settings;
  private final int executorCores;
  private final String appId;
  private volatile int wanted;
  private volatile @Nullable ApiServer server;
  private volatile @Nullable PodPool pool;

  KubernetesSchedulerBackend(String master, BackendContext context) {
    super(context);
    this.master = master;
    settings = context.env().settings();
    executorCores = ExecutorJvm.cores(settings);
    wanted = initialExecutors().orElse(configuredExecutors().orElse(DEFAULT_EXECUTORS));
    if (wanted == 0 && initialExecutors().isEmpty()) {
      throw new IllegalArgumentException(
          "spark.executor.instances is 0, so no task could ever run.");
    }
    if (settings.raw("spark.submit.deployMode").orElse("").equals("cluster")
        && !settings.get(DriverPod.IS_INSIDE)) {
      throw new IllegalArgumentException(
          "A SparkContext cannot move its driver to Kubernetes. Use spark-submit --deploy-mode cluster.");
    }
    // Taken away, so that a second context in the pod gets an id of its own.
    appId =
        Objects.requireNonNullElseGet(
            System.clearProperty(DriverPod.APP_ID.key()), PodNames::newAppId);
  }

  @Override
  protected String registerApplication() {
    return appId;
  }

  @Override
  protected void requestExecutors() {
    try (OwnClasses ignored = new OwnClasses()) {
      ApiServer connected = new ApiServer(ApiAccess.DRIVER.config(master, settings));
      server = connected;
      try {
        startPool(connected);
      } catch (KubernetesClientException e) {
        throw new IOException(connected.explain(e).description(), e);
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(
          new SparkException(String.valueOf(e.getMessage()), e));
    }
  }

  private void startPool(ApiServer connected) throws IOException {
    ExecutorPods pods =
        new ExecutorPods(
            settings,
            new ExecutorPods.Driver(PodNames.of(settings, appId), driverAddress(), own(connected)),
            context.env().securityManager().applicationSecret(appId),
            System.getenv());
    PodAllocation allocation = new PodAllocation(settings, driverAddress().toString());
    PodPool started = new PodPool(connected, pods, settings, allocation, this::carryOut);
    pool = started;
    started.start(wanted);
  }

  private Optional<Pod> own(ApiServer connected) throws IOException {
    Optional<String> name = settings.get(PodNames.DRIVER_POD);
    Optional<Pod> pod = name.flatMap(connected::pod);
    if (name.isPresent() && pod.isEmpty()) {
      throw new IOException(
          "%s is '%s', but the namespace %s has no such pod."
              .formatted(PodNames.DRIVER_POD, name.get(), connected.namespace()));
    }
    return pod;
  }

  private void carryOut(PodAllocation.Command command) {
    if (command instanceof PodAllocation.Drain drain) {
      drainExecutor(drain.executorId(), drain.reason());
    } else if (command instanceof PodAllocation.TellLost lost) {
      removeExecutor(lost.executorId(), lost.reason(), lost.causedByApp());
    } else if (command instanceof PodAllocation.Fail fail) {
      failApplication(fail.reason());
    } else {
      throw new IllegalStateException("Nothing handles " + command.getClass() + ".");
    }
  }

  @Override
  protected void wantExecutors(int total) {
    wanted = total;
    post((allocation, now) -> allocation.want(total));
  }

  @Override
  protected void releaseExecutor(String executorId) {
    post((allocation, now) -> allocation.release(executorId));
  }

  @Override
  protected void killExecutor(String executorId) {
    post((allocation, now) -> allocation.abandon(executorId, now));
  }

  @Override
  protected void executorRegistered(String executorId) {
    post((allocation, now) -> allocation.registered(executorId));
  }

  @Override
  protected void executorDisconnected(String executorId) {
    post((allocation, now) -> allocation.disconnected(executorId, now));
  }

  @Override
  protected Duration exitReasonWait() {
    return EXIT_REASON_WAIT;
  }

  @Override
  protected int grantedCores() {
    return (int) Math.min(Integer.MAX_VALUE, (long) wanted * executorCores);
  }

  @Override
  protected void releaseCluster() {
    PodPool started = pool;
    ApiServer connected = server;
    try (connected) {
      if (started != null) {
        started.close();
      }
    }
  }

  private void post(PodPool.Event event) {
    PodPool started = pool;
    if (started != null) {
      started.post(event);
    }
  }
}
