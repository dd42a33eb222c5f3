package dev.firesteel.monitoring.application;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Hosts;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.events.ServiceContext;
import dev.firesteel.core.events.WebUi;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationStarted;
import dev.firesteel.monitoring.http.HttpService;
import dev.firesteel.monitoring.http.PublicUrl;
import dev.firesteel.monitoring.status.ApplicationStatus;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Serves an application's pages, REST API and metrics for as long as its driver runs. It lets the
 * program get going first, so one that ends within a moment pays nothing for pages that nobody
 * could have opened.
 */
public final class ApplicationSite implements WebUi {
  private static final Setting<Integer> PORT =
      Setting.integer("spark.ui.port", 4040)
          .atLeast(0)
          .describedAs(
              "The port of the application's pages; if it is taken, the next free one. 0 for any.");
  private static final Setting<Duration> START_DELAY =
      Setting.duration("spark.firesteel.ui.startDelay", "1s", TimeUnit.SECONDS)
          .describedAs(
              "How long an application runs before its pages start. They miss nothing of that time.");

  private final CompletableFuture<Optional<String>> url = new CompletableFuture<>();
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final ArrayList<SchedulerEvent> early = new ArrayList<>();
  private @Nullable ApplicationStatus status;

  private @Nullable Thread owner;

  @Override
  public void start(ServiceContext context) {
    int port = context.settings().get(PORT);
    Duration delay = context.settings().get(START_DELAY);
    owner = Threads.daemon("SparkUI", () -> run(context, port, delay));
    owner.start();
  }

  @Override
  public CompletableFuture<Optional<String>> url() {
    return url;
  }

  @Override
  public synchronized void onEvent(SchedulerEvent event) {
    if (status != null) {
      synchronized (status) {
        status.apply(event);
      }
    } else if (!url.isDone()) {
      early.add(event);
    }
  }

  @Override
  public void stop() {
    stopping.countDown();
    if (owner != null) {
      Threads.join(owner);
    }
  }

  private void run(ServiceContext context, int port, Duration delay) {
    try {
      if (!stopping.await(delay.toMillis(), TimeUnit.MILLISECONDS)) {
        serve(context, port, catchUp(context));
      }
    } catch (InterruptedException | URISyntaxException | RuntimeException e) {
      LoggerFactory.getLogger(ApplicationSite.class)
          .error("The application has no pages: {}", e.toString());
    } finally {
      url.complete(Optional.empty());
    }
  }

  private synchronized ApplicationStatus catchUp(ServiceContext context) {
    ApplicationStatus current =
        new ApplicationStatus(
            context.settings(),
            new ApplicationStarted(context.appName(), context.appId(), Clock.system().millis()));
    early.forEach(current::apply);
    early.clear();
    early.trimToSize();
    status = current;
    return current;
  }

  private void serve(ServiceContext context, int port, ApplicationStatus shared)
      throws InterruptedException, URISyntaxException {
    Settings settings = context.settings();
    String host = settings.get(SparkEnv.DRIVER_HOST).orElse(Hosts.LOOPBACK);
    String bindAddress = settings.get(SparkEnv.DRIVER_BIND_ADDRESS).orElse(host);
    ApplicationRoutes routes = new ApplicationRoutes(context, shared, Clock.system());
    try (HttpService service =
        HttpService.startForApplication(
            "SparkUI", bindAddress, port, settings, context.security(), routes::routes)) {
      URI bound = service.bound().join();
      // The address that it binds may be one that nobody can dial.
      String address =
          PublicUrl.of(new URI(bound.getScheme(), null, host, bound.getPort(), null, null, null));
      LoggerFactory.getLogger(ApplicationSite.class)
          .info("The application's pages are at {}", address);
      url.complete(Optional.of(address));
      stopping.await();
    }
  }
}
