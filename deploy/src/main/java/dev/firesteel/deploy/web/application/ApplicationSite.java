package dev.firesteel.deploy.web.application;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Hosts;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.events.ServiceContext;
import dev.firesteel.core.events.WebUi;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationStarted;
import dev.firesteel.deploy.http.HttpService;
import dev.firesteel.deploy.web.status.ApplicationStatus;
import dev.firesteel.rpc.RpcAddress;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Serves an application's pages, REST API and metrics for as long as its driver runs. */
public final class ApplicationSite implements WebUi {
  private static final Setting<Integer> PORT =
      Setting.integer("spark.ui.port", 4040)
          .atLeast(0)
          .describedAs(
              "The port of the application's pages; if it is taken, the next free one. 0 for any.");

  private final CompletableFuture<Optional<String>> url = new CompletableFuture<>();
  private @Nullable ApplicationStatus status;
  private @Nullable HttpService service;

  @Override
  public void start(ServiceContext context) {
    Settings settings = context.settings();
    ApplicationStatus shared =
        new ApplicationStatus(
            settings,
            new ApplicationStarted(context.appName(), context.appId(), Clock.system().millis()));
    status = shared;
    String host = settings.get(SparkEnv.DRIVER_HOST).orElse(Hosts.LOOPBACK);
    service =
        HttpService.startForApplication(
            "SparkUI",
            settings.get(SparkEnv.DRIVER_BIND_ADDRESS).orElse(host),
            settings.get(PORT),
            settings,
            context.security(),
            () -> new ApplicationRoutes(context, shared, Clock.system()).routes());
    service
        .bound()
        .handle(
            (bound, failure) -> Optional.ofNullable(bound).map(address -> announce(address, host)))
        .thenAccept(url::complete);
  }

  @Override
  public CompletableFuture<Optional<String>> url() {
    return url;
  }

  @Override
  public void onEvent(SchedulerEvent event) {
    ApplicationStatus shared = Objects.requireNonNull(status);
    synchronized (shared) {
      shared.apply(event);
    }
  }

  @Override
  public void stop() {
    if (service != null) {
      service.close();
    }
  }

  /** The address that it binds may be one that nobody can dial. */
  private static String announce(URI bound, String host) {
    String address = bound.getScheme() + "://" + new RpcAddress(host, bound.getPort());
    LoggerFactory.getLogger(ApplicationSite.class)
        .info("The application's pages are at {}", address);
    return address;
  }
}
