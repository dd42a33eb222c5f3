package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.DatasetOutline;
import dev.firesteel.core.scheduler.events.StageStatus;
import dev.firesteel.monitoring.status.Redaction;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Formats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * One stage in a job's graph, with its RDDs from top to bottom.
 *
 * @param written the size of its shuffle, or ""
 * @param links SVG paths from each RDD to those that are made from it
 */
record StageBox(
    int id,
    String address,
    int x,
    int y,
    int width,
    int height,
    String tone,
    String state,
    String summary,
    String written,
    boolean critical,
    List<Rdd> rdds,
    List<String> links) {
  static final int WIDTH = 216;

  /** How far below a box's top its shuffles leave and arrive. */
  static final int PORT = 24;

  private static final int HEADER = 48;
  private static final int ROW = 34;
  private static final int MOST_ROWS = 12;
  private static final int NAME_LENGTH = 26;
  private static final int CACHED_NAME_LENGTH = 18;
  private static final int LINE_LENGTH = 28;

  record Rdd(int y, String name, String line, String description, boolean cached) {}

  /** {@code attempts} are those of the job, newest first; there are none if another job ran it. */
  static StageBox of(
      StageStatus stage, List<StageStatus> attempts, int x, int y, boolean critical, long now) {
    List<Rdd> rdds = new ArrayList<>();
    Set<String> links = new LinkedHashSet<>();
    addRows(stage.outline().datasets(), rdds, links);
    StageStatus.State state = attempts.isEmpty() ? StageStatus.State.SKIPPED : stage.state();
    int tasks = attempts.stream().mapToInt(StageStatus::numTasks).max().orElse(stage.numTasks());
    boolean ran = !attempts.isEmpty() && stage.hasRun();
    long millis = attempts.stream().mapToLong(attempt -> attempt.millis(now)).sum();
    long written =
        attempts.stream().mapToLong(attempt -> attempt.tally().usage().shuffleWriteBytes()).sum();
    return new StageBox(
        stage.id(),
        StagePages.address(stage.id(), stage.attempt()),
        x,
        y,
        WIDTH,
        HEADER + rdds.size() * ROW + 4,
        Cell.toneOf(state),
        Cell.wordFor(state),
        Formats.count(tasks, "task")
            + (ran ? " · " + Formats.duration(millis) : "")
            + (attempts.size() > 1 ? " · " + attempts.size() + " attempts" : ""),
        state == StageStatus.State.SKIPPED ? "reused" : written == 0 ? "" : Formats.bytes(written),
        critical,
        rdds,
        List.copyOf(links));
  }

  /**
   * One call may be made of several RDDs, which share a row. Of too many, the last and the cached
   * stay.
   */
  private static void addRows(List<DatasetOutline> datasets, List<Rdd> rdds, Set<String> links) {
    List<List<DatasetOutline>> calls = new ArrayList<>();
    DatasetOutline before = null;
    for (DatasetOutline dataset :
        datasets.stream().sorted(Comparator.comparingInt(DatasetOutline::id)).toList()) {
      if (before == null
          || before.level().isValid()
          || !before.callSite().equals(dataset.callSite())
          || !(dataset.parentIds().contains(before.id()) || dataset.name().equals(before.name()))) {
        calls.add(new ArrayList<>());
      }
      calls.get(calls.size() - 1).add(dataset);
      before = dataset;
    }
    Map<Integer, Integer> rowOf = new HashMap<>();
    for (int i = 0; i < calls.size(); i++) {
      List<DatasetOutline> call = calls.get(i);
      DatasetOutline last = call.get(call.size() - 1);
      int y = HEADER + 12 + rdds.size() * ROW;
      if (i >= calls.size() - MOST_ROWS || (last.level().isValid() && rdds.size() < MOST_ROWS)) {
        rdds.add(row(last, y));
        call.stream()
            .flatMap(dataset -> dataset.parentIds().stream())
            .map(rowOf::get)
            .filter(Objects::nonNull)
            .forEach(from -> links.add(link(from, y)));
        call.forEach(dataset -> rowOf.put(dataset.id(), y));
      } else if (rdds.isEmpty()) {
        rdds.add(new Rdd(y, "…", "earlier RDDs", "Some RDDs are left out.", false));
      }
    }
  }

  private static Rdd row(DatasetOutline dataset, int y) {
    boolean cached = dataset.level().isValid();
    String site = dataset.callSite();
    String line =
        site.startsWith(dataset.name() + " at ") ? StringUtils.substringAfter(site, " at ") : site;
    return new Rdd(
        y,
        StringUtils.abbreviateMiddle(
            Redaction.withoutPasswordsInUrls(dataset.name()),
            "…",
            cached ? CACHED_NAME_LENGTH : NAME_LENGTH),
        StringUtils.abbreviateMiddle(line, "…", LINE_LENGTH),
        "RDD " + dataset.id() + ", " + Formats.headline(dataset.name()) + ": " + site,
        cached);
  }

  /** It bends around the rows in between. */
  private static String link(int from, int to) {
    int bend = to - from == ROW ? 22 : 4;
    return "M22 " + from + "C" + bend + " " + from + " " + bend + " " + to + " 22 " + to;
  }
}
