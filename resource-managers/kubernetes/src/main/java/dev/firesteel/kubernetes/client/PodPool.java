package dev.firesteel.kubernetes.client;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Settings;
import dev.firesteel.kubernetes.allocation.Obstacle;
import dev.firesteel.kubernetes.allocation.PodAllocation;
import dev.firesteel.kubernetes.allocation.PodAllocation.Command;
import dev.firesteel.kubernetes.allocation.PodState;
import dev.firesteel.kubernetes.pods.ExecutorPods;
import dev.firesteel.kubernetes.pods.PodNames;
import dev.firesteel.kubernetes.pods.PodRole;
import dev.firesteel.kubernetes.pods.PodStatuses;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds a {@link PodAllocation} on one thread, and calls the API server on another, so that a slow
 * server holds up no news of a lost executor.
 */
final class PodPool {
  private static final Logger LOG = LoggerFactory.getLogger(PodPool.class);
  private static final long PAGE_SIZE = 500;
  private static final long DELETE_AGAIN_SECONDS = 30;

  interface Event {
    List<Command> apply(PodAllocation allocation, long now);
  }

  private final ApiServer server;
  private final ExecutorPods pods;
  private final PodNames names;
  private final Settings settings;
  private final PodAllocation allocation;
  private final Consumer<Command> driver;
  private final Clock clock = Clock.system();
  private final ScheduledExecutorService events = thread("firesteel-kubernetes-events");
  private final ScheduledExecutorService calls = thread("firesteel-kubernetes-calls");
  private final Set<String> queuedLooks = ConcurrentHashMap.newKeySet();
  private final SharedIndexInformer<Pod> watch;
  private volatile boolean isWatching;
  private volatile boolean isClosed;

  /** {@code driver} takes the commands that are not for the API server, and must not block. */
  PodPool(
      ApiServer server,
      ExecutorPods pods,
      Settings settings,
      PodAllocation allocation,
      Consumer<Command> driver) {
    this.server = server;
    this.pods = pods;
    this.names = pods.names();
    this.settings = settings;
    this.allocation = allocation;
    this.driver = driver;
    // An informer lists again when its watch has expired, and reports what it has missed.
    watch =
        server
            .pods()
            .withLabels(names.selector(PodRole.EXECUTOR))
            .withLimit(PAGE_SIZE)
            .runnableInformer(0)
            .exceptionHandler((hasStarted, failure) -> hasStarted)
            .addEventHandler(new News());
  }

  /** Throws if the server is out of reach or refuses. */
  void start(int executors) {
    watch.run();
    isWatching = true;
    server.create(pods.secrets());
    post((state, now) -> state.want(executors));
    long delay = settings.get(PodAllocation.BATCH_DELAY).toMillis();
    events.scheduleWithFixedDelay(
        () -> handle(PodAllocation::tick), 0, delay, TimeUnit.MILLISECONDS);
  }

  /** From any thread. */
  void post(Event event) {
    events.execute(() -> handle(event));
  }

  /** Deletes the pods and the Secrets, after a call that may be creating one more. */
  void close() {
    isClosed = true;
    events.shutdownNow();
    CompletableFuture.runAsync(this::deleteAll, calls).join();
    calls.shutdownNow();
  }

  private void deleteAll() {
    watch.close();
    if (isWatching) {
      var all = server.pods().withLabels(names.selector(PodRole.EXECUTOR));
      var unwanted =
          settings.get(PodAllocation.DELETE_ENDED) ? all : all.withField("status.phase", "Pending");
      server.tidy("the pods of " + names.appId(), unwanted::delete);
      pods.secrets().forEach(secret -> server.deleteSecret(secret.getMetadata().getName()));
    }
  }

  private void handle(Event event) {
    guarded(() -> event.apply(allocation, clock.nanos() / 1_000_000).forEach(this::carryOut));
  }

  private void carryOut(Command command) {
    if (command instanceof PodAllocation.Create create) {
      call(() -> create(create.executorId()), 0);
    } else if (command instanceof PodAllocation.Delete delete) {
      call(() -> delete(names.executor(delete.executorId())), 0);
    } else if (command instanceof PodAllocation.Look look) {
      if (queuedLooks.add(look.executorId())) {
        call(() -> look(look.executorId()), 0);
      }
    } else if (command instanceof PodAllocation.Warn warn) {
      LOG.warn("{}", warn.message());
    } else {
      driver.accept(command);
    }
  }

  private void create(String executorId) {
    try {
      server.create(pods.pod(executorId));
      post((state, now) -> state.created(executorId, now));
    } catch (KubernetesClientException e) {
      Obstacle obstacle = server.explain(e);
      post((state, now) -> state.refused(executorId, obstacle, now));
    }
  }

  private void delete(String name) {
    if (!server.tidy("the pod " + name, () -> server.pods().withName(name).delete())) {
      call(() -> delete(name), DELETE_AGAIN_SECONDS);
    }
  }

  private void look(String executorId) {
    String name = names.executor(executorId);
    try {
      PodState found = server.pod(name).map(PodStatuses::read).orElse(PodState.deleted(name));
      post((state, now) -> state.observed(executorId, found, now));
    } catch (KubernetesClientException e) {
      LOG.warn("Could not look at the pod {}. {}", name, server.explain(e).description());
    } finally {
      queuedLooks.remove(executorId);
    }
  }

  private void call(Runnable call, long delaySeconds) {
    calls.schedule(() -> guarded(call), delaySeconds, TimeUnit.SECONDS);
  }

  /** After a step that was lost, the application might wait for ever. */
  private void guarded(Runnable step) {
    try {
      if (!isClosed) {
        step.run();
      }
    } catch (RuntimeException | LinkageError e) {
      LOG.error("Executors' pods can no longer be managed.", e);
      driver.accept(new PodAllocation.Fail("Executors' pods can no longer be managed: " + e));
    }
  }

  private static ScheduledExecutorService thread(String name) {
    return new ScheduledThreadPoolExecutor(
        1, OwnClasses.threads(name), new ThreadPoolExecutor.DiscardPolicy());
  }

  private final class News implements ResourceEventHandler<Pod> {
    @Override
    public void onAdd(Pod pod) {
      tell(pod, false);
    }

    @Override
    public void onUpdate(Pod earlier, Pod pod) {
      tell(pod, false);
    }

    @Override
    public void onDelete(Pod pod, boolean isFinalStateUnknown) {
      tell(pod, true);
    }

    private void tell(Pod pod, boolean isGone) {
      String executorId = pod.getMetadata().getLabels().getOrDefault(PodNames.EXECUTOR_LABEL, "");
      post(
          (state, now) ->
              state.observed(
                  executorId, isGone ? PodStatuses.readDeleted(pod) : PodStatuses.read(pod), now));
    }
  }
}
