package dev.firesteel.core.cluster;

import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.executor.Executor;
import dev.firesteel.core.scheduler.ExecutorOffer;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.Parcel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Runs tasks on threads of the driver's JVM, in one executor that shares the driver's services. */
final class LocalSchedulerBackend implements SchedulerBackend {
  private final BackendContext context;
  private final ExecutorOffer offer;
  private final Executor executor;

  /** The executor has the driver's custom resources, and discovers those that are missing. */
  LocalSchedulerBackend(
      BackendContext context, int cores, Map<String, List<String>> driverResources) {
    SparkEnv env = context.sparkEnv();
    this.context = context;
    this.offer = Executor.offerOf(env, cores, driverResources, Map.of());
    this.executor =
        new Executor(
            env,
            env.blockTransfer().id(),
            offer,
            report -> context.scheduler().report(SparkEnv.DRIVER_ID, report),
            context.scheduler()::crashed);
  }

  @Override
  public String start() {
    SchedulerLoop scheduler = context.scheduler();
    scheduler.post(new LoopEvent.LocalExecutorStarted(offer));
    return "local-" + scheduler.now();
  }

  @Override
  public void send(String executorId, Order order) {
    executor.carryOut(order);
  }

  @Override
  public void discard(Parcel parcel) {
    context.sparkEnv().parcels().discard(parcel);
  }

  @Override
  public void idle(long now) {
    // Orders are carried out as they are given, and the executor cannot fall silent.
  }

  @Override
  public CompletableFuture<?> sync() {
    return CompletableFuture.completedFuture(true);
  }

  @Override
  public int defaultParallelism() {
    return offer.cores();
  }

  @Override
  public void stop() {
    executor.close();
  }
}
