package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.monitoring.status.TaskStatus;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Formats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A stage's tasks as bars over time: a band for each executor, and in it a lane for each task that
 * ran at once.
 */
record Timeline(List<Band> executors, List<Tick> ticks, String remark) implements Block {
  static final int MOST_BARS = 1000;

  /** Executors' ids are numbers as text. */
  private static final Comparator<String> ID_ORDER =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private static final int LANE_PIXELS = 18;
  private static final int MARGIN_PIXELS = 8;
  private static final int MOST_TICKS = 8;

  /** In percent of the width, so that the quickest task can still be seen. */
  private static final double NARROWEST = 0.15;

  private static final List<Long> TICK_MILLIS =
      Stream.of(
              "0.001S", "0.002S", "0.005S", "0.01S", "0.02S", "0.05S", "0.1S", "0.2S", "0.5S", "1S",
              "2S", "5S", "10S", "30S", "1M", "2M", "5M", "10M", "30M", "1H")
          .map(step -> Duration.parse("PT" + step).toMillis())
          .toList();

  record Band(String id, String host, int height, List<Bar> bars) {}

  record Bar(String tone, double x, double width, int y, int thickness, String description) {}

  record Tick(double x, String label) {}

  /** The time that the chart's width stands for. */
  record Span(long start, long millis) {
    double percent(long part) {
      return Math.round(100_000.0 * part / millis) / 1000.0;
    }
  }

  /** {@code tasks} is not empty. Of too many, the longest are drawn, since they are the skew. */
  static Timeline of(List<TaskStatus> tasks, Skew skew, long now) {
    long start = tasks.stream().mapToLong(task -> task.attempt().launchTime()).min().orElseThrow();
    long end =
        tasks.stream()
            .mapToLong(task -> task.attempt().launchTime() + task.millis(now))
            .max()
            .orElseThrow();
    Span span = new Span(start, Math.max(1, end - start));
    Map<String, List<TaskStatus>> byExecutor = new TreeMap<>(ID_ORDER);
    tasks.stream()
        .sorted(Comparator.<TaskStatus>comparingLong(task -> task.millis(now)).reversed())
        .limit(MOST_BARS)
        .sorted(Comparator.comparingLong(task -> task.attempt().taskId()))
        .forEach(
            task ->
                byExecutor
                    .computeIfAbsent(task.attempt().executorId(), id -> new ArrayList<>())
                    .add(task));
    return new Timeline(
        byExecutor.values().stream().map(own -> band(own, span, skew, now)).toList(),
        ticks(span),
        tasks.size() > MOST_BARS
            ? "The longest "
                + Formats.count(MOST_BARS)
                + " of "
                + Formats.count(tasks.size(), "task")
            : "");
  }

  @Override
  public String template() {
    return "timeline";
  }

  private static Band band(List<TaskStatus> tasks, Span span, Skew skew, long now) {
    List<Long> laneEnds = new ArrayList<>();
    List<Bar> bars = new ArrayList<>();
    for (TaskStatus task : tasks) {
      long launch = task.attempt().launchTime();
      int lane = 0;
      while (lane < laneEnds.size() && laneEnds.get(lane) > launch) {
        lane++;
      }
      if (lane == laneEnds.size()) {
        laneEnds.add(launch);
      }
      laneEnds.set(lane, launch + task.millis(now));
      bars.add(
          new Bar(
              tone(task, skew),
              span.percent(launch - span.start),
              Math.max(NARROWEST, span.percent(task.millis(now))),
              MARGIN_PIXELS + lane * LANE_PIXELS + 2,
              LANE_PIXELS - 4,
              "Task "
                  + task.attempt().taskId()
                  + ", partition "
                  + task.attempt().partition()
                  + ": "
                  + Formats.duration(task.millis(now))));
    }
    TaskAttempt any = tasks.get(0).attempt();
    return new Band(
        any.executorId(), any.host(), 2 * MARGIN_PIXELS + laneEnds.size() * LANE_PIXELS, bars);
  }

  private static String tone(TaskStatus task, Skew skew) {
    if (skew.isStraggler(task)) {
      return "slow";
    }
    return switch (task.state()) {
      case RUNNING -> "busy";
      case SUCCESS -> "good";
      case FAILED -> "bad";
      case KILLED -> "idle";
    };
  }

  private static List<Tick> ticks(Span span) {
    long least = span.millis / MOST_TICKS + 1;
    long hour = TICK_MILLIS.get(TICK_MILLIS.size() - 1);
    long step =
        TICK_MILLIS.stream()
            .filter(millis -> millis >= least)
            .findFirst()
            .orElse((least / hour + 1) * hour);
    List<Tick> ticks = new ArrayList<>();
    for (long millis = 0; millis <= span.millis; millis += step) {
      ticks.add(new Tick(span.percent(millis), millis == 0 ? "0" : Formats.duration(millis)));
    }
    return ticks;
  }
}
