package dev.firesteel.core.scheduler.events;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The services that the settings ask for. Nothing is looked up for one that is off. */
public final class DriverServices {
  static final Setting<Boolean> UI_ENABLED =
      Setting.bool("spark.ui.enabled", false)
          .describedAs(
              "Whether the driver serves the application's web UI. spark-submit turns it on.");
  public static final Setting<Boolean> EVENT_LOG_ENABLED =
      Setting.bool("spark.eventLog.enabled", false)
          .describedAs("Whether to write an event log, which the history server reads.");

  private final @Nullable EventLog eventLog;
  private final @Nullable WebUi webUi;
  private final CompletableFuture<Optional<String>> uiWebUrl = new CompletableFuture<>();

  /** A missing web UI is worth a warning, but a missing event log would be found out too late. */
  public DriverServices(Settings settings) {
    eventLog =
        settings.get(EVENT_LOG_ENABLED)
            ? find(EventLog.class)
                .orElseThrow(() -> new IllegalArgumentException(missing(EVENT_LOG_ENABLED)))
            : null;
    webUi = settings.get(UI_ENABLED) ? find(WebUi.class).orElse(null) : null;
    if (webUi == null && settings.get(UI_ENABLED)) {
      LoggerFactory.getLogger(DriverServices.class).warn(missing(UI_ENABLED));
    }
  }

  private static <T> Optional<T> find(Class<T> type) {
    return ServiceLoader.load(type, type.getClassLoader()).findFirst();
  }

  private static String missing(Setting<Boolean> setting) {
    return setting.key() + " needs dev.firesteel:firesteel-monitoring. Add it to the class path.";
  }

  public void start(ServiceContext context, LiveListenerBus bus) {
    if (eventLog != null) {
      bus.startService("event-log", eventLog, context);
    }
    if (webUi == null) {
      uiWebUrl.complete(Optional.empty());
    } else {
      bus.startService("web-ui", webUi, context);
      webUi.url().exceptionally(failure -> Optional.empty()).thenAccept(uiWebUrl::complete);
    }
  }

  /** Completes some time after {@link #start}. */
  public CompletableFuture<Optional<String>> uiWebUrl() {
    return uiWebUrl;
  }
}
