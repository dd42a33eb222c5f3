package dev.firesteel.core.scheduler.events;

import dev.firesteel.common.Clock;
import dev.firesteel.common.Threads;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.SparkStageInfo;

/** Redraws one line of a terminal with the progress of the stages that are taking a while. */
final class ConsoleProgressBar implements Runnable {
  private static final long REFRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long SHOW_AFTER_MILLIS = 500;
  private static final int MOST_STAGES = 2;

  /** A line that filled the last column of a standard terminal could wrap. */
  private static final int WIDTH = 79;

  private final StatusStore status;
  private final PrintStream terminal;
  private final Clock clock;
  private final Thread thread = Threads.daemon("console-progress", this);
  private volatile boolean stopped;
  private String shown = "";

  ConsoleProgressBar(StatusStore status, PrintStream terminal, Clock clock) {
    this.status = status;
    this.terminal = terminal;
    this.clock = clock;
  }

  static ConsoleProgressBar start(StatusStore status, PrintStream terminal, Clock clock) {
    ConsoleProgressBar bar = new ConsoleProgressBar(status, terminal, clock);
    bar.thread.start();
    return bar;
  }

  @Override
  public void run() {
    while (!stopped) {
      refresh();
      LockSupport.parkNanos(REFRESH_NANOS);
    }
  }

  synchronized void refresh() {
    List<SparkStageInfo> slow = new ArrayList<>();
    for (SparkStageInfo stage : status.activeStages()) {
      if (clock.millis() - stage.submissionTime() >= SHOW_AFTER_MILLIS
          && slow.size() < MOST_STAGES) {
        slow.add(stage);
      }
    }
    StringBuilder line = new StringBuilder();
    for (SparkStageInfo stage : slow) {
      line.append(bar(stage, WIDTH / slow.size()));
    }
    show(line.toString());
  }

  synchronized void clear() {
    show("");
  }

  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
    Threads.join(thread);
    clear();
  }

  private void show(String line) {
    if (!line.equals(shown)) {
      // The cursor goes back to the start, so that a log line overwrites the bar.
      terminal.print(line + " ".repeat(Math.max(0, shown.length() - line.length())) + "\r");
      terminal.flush();
      shown = line;
    }
  }

  private static String bar(SparkStageInfo stage, int width) {
    int done = Math.min(stage.numCompletedTasks(), stage.numTasks());
    String head = "[Stage " + stage.stageId() + ":";
    String tail = "(" + done + " + " + stage.numActiveTasks() + ") / " + stage.numTasks() + "]";
    int room = Math.max(0, width - head.length() - tail.length() - 1);
    int filled = (int) ((long) room * done / Math.max(1, stage.numTasks()));
    return head + "=".repeat(filled) + ">" + " ".repeat(room - filled) + tail;
  }
}
