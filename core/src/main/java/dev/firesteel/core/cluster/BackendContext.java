package dev.firesteel.core.cluster;

import dev.firesteel.common.Internal;
import dev.firesteel.common.Public;
import dev.firesteel.core.env.SparkEnv;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a backend gets from its driver. */
@Public
public final class BackendContext {
  private final SparkEnv sparkEnv;
  private final String appName;
  private final SchedulerLoop scheduler;
  private final Consumer<String> onFatal;
  private final CompletableFuture<Optional<String>> uiWebUrl;
  private final Supplier<ApplicationOutcome> outcome;

  @Internal
  public BackendContext(
      SparkEnv sparkEnv,
      String appName,
      SchedulerLoop scheduler,
      Consumer<String> onFatal,
      CompletableFuture<Optional<String>> uiWebUrl,
      Supplier<ApplicationOutcome> outcome) {
    this.sparkEnv = sparkEnv;
    this.appName = appName;
    this.scheduler = scheduler;
    this.onFatal = onFatal;
    this.uiWebUrl = uiWebUrl;
    this.outcome = outcome;
  }

  public DriverEnv env() {
    return new DriverEnv(sparkEnv.settings(), sparkEnv.securityManager(), sparkEnv.rpcEnv());
  }

  public String appName() {
    return appName;
  }

  /** The address of the web UI, if there is one. Known some time after the backend has started. */
  public CompletableFuture<Optional<String>> uiWebUrl() {
    return uiWebUrl;
  }

  /** How the application did. Known when the backend is told to stop. */
  public ApplicationOutcome outcome() {
    return outcome.get();
  }

  SparkEnv sparkEnv() {
    return sparkEnv;
  }

  SchedulerLoop scheduler() {
    return scheduler;
  }

  /** Fails every job, now and later, with the message that it is given. */
  Consumer<String> onFatal() {
    return onFatal;
  }
}
