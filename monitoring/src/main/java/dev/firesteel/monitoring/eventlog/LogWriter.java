package dev.firesteel.monitoring.eventlog;

import dev.firesteel.common.Setting;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskStarted;
import dev.firesteel.core.scheduler.events.ServiceContext;
import dev.firesteel.monitoring.status.Redaction;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.function.FailableRunnable;
import org.slf4j.LoggerFactory;

/** Writes one event log. After a failed write it takes nothing more, and stays in progress. */
final class LogWriter {
  static final Setting<Optional<String>> ATTEMPT_ID =
      Setting.optionalString("spark.app.attempt.id")
          .describedAs("Set by a cluster manager that restarts drivers: which attempt this is.");

  /** Each flush makes a codec start afresh, so a stream of tasks is not flushed one by one. */
  private static final long NANOS_BETWEEN_FLUSHES = TimeUnit.SECONDS.toNanos(1);

  private final LogOutput output;
  private final JsonLines lines;
  private final EventJson json;
  private long lastFlush = System.nanoTime();
  private boolean hasNews;
  private boolean broken;

  LogWriter(ServiceContext context, Redaction redaction, LogOutput output) throws IOException {
    this.output = output;
    lines = new JsonLines(output);
    json = new EventJson(context, redaction, lines);
  }

  /** A reader would take what follows a dot for the name of a codec. */
  static String nameFor(ServiceContext context) {
    String attempt = context.settings().get(ATTEMPT_ID).map(id -> "_" + id).orElse("");
    return (context.appId() + attempt).replaceAll("[^\\w-]", "_");
  }

  static boolean isOfATask(SchedulerEvent event) {
    return event instanceof TaskStarted
        || event instanceof TaskEnded
        || event instanceof SchedulerEvent.TaskProgressed;
  }

  long size() {
    return output.size();
  }

  void write(SchedulerEvent event) throws IOException {
    attempt(
        () -> {
          if (output.wantsToRoll()) {
            lines.flush();
            output.roll();
          }
          json.write(event);
          hasNews |= !isOfATask(event);
        });
  }

  /** No event is waiting, so let readers see what there is. */
  void caughtUp() throws IOException {
    if (!output.isCompressed()
        || hasNews
        || System.nanoTime() - lastFlush >= NANOS_BETWEEN_FLUSHES) {
      attempt(lines::flush);
      hasNews = false;
      lastFlush = System.nanoTime();
    }
  }

  void finish() throws IOException {
    attempt(
        () -> {
          lines.flush();
          output.finish();
        });
  }

  /** For the program's last line of log. */
  void sayHowToOpen() {
    String home = System.getenv("SPARK_HOME");
    String command = (home == null ? "" : home + "/") + "bin/spark-history";
    if (!broken) {
      LoggerFactory.getLogger(LogWriter.class)
          .info("To see this run in the web UI: {} {}", forShell(command), forShell(output.path()));
    }
  }

  private static String forShell(String word) {
    return word.matches("[\\w:/.@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private void attempt(FailableRunnable<IOException> step) throws IOException {
    if (broken) {
      return;
    }
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      broken = true;
      try (OutputStream abandoned = output) {
        throw new IOException(
            "The event log "
                + output.path()
                + LogOutput.IN_PROGRESS
                + " ends here, since it cannot be written: "
                + e,
            e);
      }
    }
  }
}
