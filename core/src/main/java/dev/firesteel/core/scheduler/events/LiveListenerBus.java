package dev.firesteel.core.scheduler.events;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.TaskUsage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.jspecify.annotations.Nullable;

/**
 * Takes the scheduler's events. The status store sees each at once; listeners see it later, on a
 * thread that starts with the first of them. A listener hears exactly the events that are posted
 * between its addition and its removal.
 */
public final class LiveListenerBus {
  static final Setting<Boolean> SHOW_CONSOLE_PROGRESS =
      Setting.bool("spark.ui.showConsoleProgress", false)
          .describedAs(
              "Whether long stages show a progress bar on stderr. spark-submit turns it on in a"
                  + " terminal.");
  private static final Setting<Integer> CAPACITY =
      Setting.integer("spark.scheduler.listenerbus.eventqueue.capacity", 200_000)
          .alsoNamed("spark.scheduler.listenerbus.eventqueue.size")
          .atLeast(1)
          .describedAs(
              "How many events may wait for slow listeners. Past it, events of tasks are dropped"
                  + " with a warning; past twice as many, those of jobs and stages too.");
  private static final Setting<List<String>> EXTRA_LISTENERS =
      Setting.list("spark.extraListeners")
          .describedAs("Listener classes, with a constructor that takes a SparkConf or nothing.");
  public static final Setting<List<String>> LAUNCHER_LISTENERS =
      Setting.list("spark.firesteel.launcher.listeners")
          .describedAs("Set by spark-submit: listeners that spark.extraListeners cannot replace.");

  private final StatusStore status;
  private final int capacity;
  private final @Nullable ConsoleProgressBar progressBar;
  private volatile List<SparkListenerInterface> listeners = List.of();
  private volatile @Nullable ListenerQueue queue;
  private volatile List<ServiceFeed> feeds = List.of();
  private boolean stopped;

  public LiveListenerBus(Settings settings) {
    status = new StatusStore(settings);
    capacity = settings.get(CAPACITY);
    progressBar =
        settings.get(SHOW_CONSOLE_PROGRESS)
            ? ConsoleProgressBar.start(status, System.err, Clock.system())
            : null;
  }

  /** Never waits for a listener. May be called from any thread. */
  public void post(SchedulerEvent event) {
    if (!feeds.isEmpty()) {
      for (ServiceFeed feed : feeds) {
        feed.offer(event);
      }
    }
    List<SparkListenerInterface> audience = listeners;
    ListenerQueue current = queue;
    if (audience.isEmpty() || current == null || event instanceof SchedulerEvent.BlockUpdated) {
      status.apply(event);
      return;
    }
    TaskUsage stageUsage =
        event instanceof StageCompleted end ? status.usageOf(end.stage()) : TaskUsage.NONE;
    status.apply(event);
    current.offer(event, new Delivery(event, stageUsage, audience));
  }

  /** Whether a listener, the web UI or an event log would see a stage's details. */
  public boolean wantsDetails() {
    return !feeds.isEmpty() || !listeners.isEmpty();
  }

  /** The service stops when it has heard of the application's end. */
  synchronized void startService(String name, DriverService service, ServiceContext context) {
    try {
      service.start(context);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    List<ServiceFeed> more = new ArrayList<>(feeds);
    more.add(new ServiceFeed(name, service, capacity));
    feeds = List.copyOf(more);
  }

  public synchronized void addListener(SparkListenerInterface listener) {
    if (stopped) {
      throw new IllegalStateException("Cannot add a listener to a stopped SparkContext.");
    }
    if (queue == null) {
      queue = ListenerQueue.start("listener-bus", capacity);
    }
    List<SparkListenerInterface> more = new ArrayList<>(listeners);
    more.add(listener);
    listeners = List.copyOf(more);
  }

  /** Returns once the listener has heard what was posted before. */
  public void removeListener(SparkListenerInterface listener) {
    boolean removed;
    synchronized (this) {
      List<SparkListenerInterface> fewer = new ArrayList<>(listeners);
      removed = fewer.remove(listener);
      listeners = List.copyOf(fewer);
    }
    ListenerQueue current = queue;
    if (removed && current != null) {
      current.flush();
    }
  }

  /** Adds the listeners that the settings name, found through the context class loader. */
  public void addExtraListeners(SparkConf conf) {
    Settings settings = conf.toSettings();
    for (Setting<List<String>> setting : List.of(LAUNCHER_LISTENERS, EXTRA_LISTENERS)) {
      for (String className : settings.get(setting)) {
        addListener(ExtraListeners.create(className, setting.key(), conf));
      }
    }
  }

  public StatusStore status() {
    return status;
  }

  /** For the thread whose job has just ended, before it prints anything of its own. */
  public void clearProgressBar() {
    if (progressBar != null) {
      progressBar.clear();
    }
  }

  /** Delivers what is queued, and ends the bus's threads. */
  public void stop() {
    synchronized (this) {
      stopped = true;
      listeners = List.of();
    }
    if (progressBar != null) {
      progressBar.stop();
    }
    for (ServiceFeed feed : feeds) {
      feed.stop();
    }
    ListenerQueue current = queue;
    if (current != null) {
      current.stop();
    }
  }
}
