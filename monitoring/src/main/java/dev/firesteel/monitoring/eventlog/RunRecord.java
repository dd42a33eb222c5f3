package dev.firesteel.monitoring.eventlog;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.BlockUpdated;
import dev.firesteel.core.scheduler.SchedulerEvent.EventsDropped;
import dev.firesteel.core.scheduler.events.DriverServices;
import dev.firesteel.core.scheduler.events.ServiceContext;
import dev.firesteel.monitoring.status.Redaction;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The private event log that a run leaves by default. Events wait in memory until the run has
 * lasted a while, so a short program writes nothing. Thread-safe.
 */
public final class RunRecord {
  public static final Setting<Boolean> ENABLED =
      Setting.bool("spark.firesteel.history.enabled", false)
          .describedAs(
              "Whether a run with a web UI and no event log leaves a private record. spark-submit turns it on.");
  static final Setting<Duration> AFTER =
      Setting.duration("spark.firesteel.history.after", "5s", TimeUnit.SECONDS)
          .describedAs("How long a run must last to leave a record.");

  /** Rather than hold more in memory, the record starts early. */
  private static final int MOST_WAITING = 400_000;

  private final ServiceContext context;
  private final long startAt;
  private @Nullable List<SchedulerEvent> waiting;
  private @Nullable LogWriter writer;
  private long maxBytes;
  private long leftOut;

  public RunRecord(ServiceContext context) {
    this.context = context;
    Settings settings = context.settings();
    startAt = System.nanoTime() + settings.get(AFTER).toNanos();
    waiting =
        settings.get(ENABLED) && !settings.get(DriverServices.EVENT_LOG_ENABLED)
            ? new ArrayList<>()
            : null;
  }

  public synchronized void onEvent(SchedulerEvent event) throws IOException {
    if (event instanceof SchedulerEvent.TaskProgressed || event instanceof BlockUpdated) {
      return; // A log has neither.
    }
    if (waiting != null) {
      waiting.add(event);
      startIfDue();
    } else if (writer != null) {
      write(writer, event);
    }
  }

  /** To be called about once a second. */
  public synchronized void tick() throws IOException {
    startIfDue();
    if (writer != null) {
      writer.caughtUp();
    }
  }

  public synchronized void finish() throws IOException {
    LogWriter finished = writer;
    waiting = null;
    writer = null;
    if (finished != null) {
      finished.finish();
      new RecordFolder(context.settings()).makeRoomFor(0);
      finished.sayHowToOpen();
    }
  }

  private void startIfDue() throws IOException {
    List<SchedulerEvent> early = waiting;
    if (early == null || (System.nanoTime() - startAt < 0 && early.size() < MOST_WAITING)) {
      return;
    }
    waiting = null;
    LogWriter started;
    try {
      RecordFolder folder = new RecordFolder(context.settings());
      maxBytes = folder.maxBytesOfOne();
      folder.makeRoomFor(maxBytes);
      started = new LogWriter(context, new Redaction(context.settings()), folder.create(context));
    } catch (IOException | RuntimeException | LinkageError e) {
      LoggerFactory.getLogger(RunRecord.class)
          .warn(
              "This run leaves no record: {}. Set {} to a folder of yours.",
              e.toString(),
              RecordFolder.PATH.key());
      return;
    }
    writer = started;
    for (SchedulerEvent event : early) {
      write(started, event);
    }
  }

  /** Tasks get three quarters of the room, so that a long run's record still has all its jobs. */
  private void write(LogWriter log, SchedulerEvent event) throws IOException {
    if (event instanceof ApplicationEnded) {
      if (leftOut > 0) {
        log.write(new EventsDropped(leftOut));
      }
      log.write(event);
    } else if (LogWriter.isOfATask(event) ? log.size() < maxBytes / 4 * 3 : log.size() < maxBytes) {
      log.write(event);
    } else {
      leftOut++;
    }
  }
}
