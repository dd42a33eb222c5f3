package dev.firesteel.monitoring.application;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import dev.firesteel.core.env.SparkEnv;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.events.ServiceContext;
import dev.firesteel.core.scheduler.events.WebUi;
import dev.firesteel.monitoring.eventlog.RunRecord;
import dev.firesteel.monitoring.http.HttpService;
import dev.firesteel.monitoring.http.PublicUrl;
import dev.firesteel.monitoring.status.ApplicationHeader;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.status.Environment;
import dev.firesteel.monitoring.status.Redaction;
import dev.firesteel.monitoring.ui.Site;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Serves an application's web UI, REST API and metrics for as long as its driver runs, and leaves a
 * record of the run. It lets the program get going first, so one that ends within a moment pays
 * nothing for what nobody could have opened.
 */
public final class SparkUi implements WebUi {
  private static final Setting<Integer> PORT =
      Setting.integer("spark.ui.port", 4040)
          .atLeast(0)
          .describedAs(
              "The port of the application's web UI; if it is taken, the next free one. 0 for any.");
  private static final Setting<Duration> START_DELAY =
      Setting.duration("spark.firesteel.ui.startDelay", "1s", TimeUnit.SECONDS)
          .describedAs(
              "How long an application runs before its web UI starts. It misses nothing of that time.");

  private static final long TICK_MILLIS = 1000;

  private final CompletableFuture<Optional<String>> url = new CompletableFuture<>();
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final ArrayList<SchedulerEvent> early = new ArrayList<>();
  private final long startTime = Clock.system().millis();
  private @Nullable ApplicationStatus status;
  private @Nullable RunRecord record;
  private @Nullable Thread owner;

  @Override
  public void start(ServiceContext context) {
    int port = context.settings().get(PORT);
    Duration delay = context.settings().get(START_DELAY);
    record = new RunRecord(context);
    owner = Threads.daemon("SparkUI", () -> run(context, port, delay));
    owner.start();
  }

  @Override
  public CompletableFuture<Optional<String>> url() {
    return url;
  }

  @Override
  public void onEvent(SchedulerEvent event) throws IOException {
    synchronized (this) {
      if (status != null) {
        synchronized (status) {
          status.apply(event);
        }
      } else if (!url.isDone()) {
        early.add(event);
      }
    }
    Objects.requireNonNull(record).onEvent(event);
  }

  @Override
  public void stop() throws IOException {
    stopping.countDown();
    Threads.join(Objects.requireNonNull(owner));
    Objects.requireNonNull(record).finish();
  }

  private void run(ServiceContext context, int port, Duration delay) {
    try {
      if (!stopping.await(delay.toMillis(), TimeUnit.MILLISECONDS)) {
        serve(context, port, catchUp(context));
      }
    } catch (InterruptedException | URISyntaxException | RuntimeException e) {
      LoggerFactory.getLogger(SparkUi.class)
          .error("The application has no web UI: {}", e.toString());
    } finally {
      url.complete(Optional.empty());
    }
  }

  private synchronized ApplicationStatus catchUp(ServiceContext context) {
    Environment environment = Environment.ofThisDriver(context, new Redaction(context.settings()));
    ApplicationStatus current =
        new ApplicationStatus(
            context.settings(),
            new ApplicationHeader(
                context.appId(),
                "",
                context.appName(),
                startTime,
                context.resources(),
                environment));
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
    LiveRoutes routes = new LiveRoutes(context, shared, Clock.system());
    try (HttpService service =
        HttpService.startForApplication(
            "SparkUI", bindAddress, port, settings, context.security(), routes::routes)) {
      URI bound = service.bound().join();
      // The address that it binds may be one that nobody can dial.
      String address =
          PublicUrl.of(new URI(bound.getScheme(), null, host, bound.getPort(), null, null, null));
      // A cluster's token runs code on the whole cluster, and never goes into a log.
      String link =
          settings.get(SecurityManager.SECRET_IS_RANDOM)
              ? Site.signInLink(address, context.security().httpToken(), "/")
              : address;
      LoggerFactory.getLogger(SparkUi.class).info("The web UI is at {}", link);
      url.complete(Optional.of(address));
      while (!stopping.await(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
        tick(context, shared);
      }
    }
  }

  private void tick(ServiceContext context, ApplicationStatus shared) {
    synchronized (shared) {
      if (shared.tasks().anyRunsSince(Clock.system().millis() - TICK_MILLIS)) {
        context.askForProgress().run();
      }
    }
    try {
      Objects.requireNonNull(record).tick();
    } catch (IOException e) {
      LoggerFactory.getLogger(SparkUi.class).warn("{}", e.getMessage());
    }
  }
}
