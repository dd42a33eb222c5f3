package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.events.JobStatus;
import dev.firesteel.core.scheduler.events.StageStatus;
import dev.firesteel.core.scheduler.events.StatusStore;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Formats;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A job's stages from left to right, joined by their shuffles. */
record JobGraph(
    int width,
    int height,
    List<StageBox> stages,
    List<Edge> shuffles,
    String criticalPath,
    String remark)
    implements Block {
  static final int MOST_STAGES = 100;

  private static final int COLUMN_GAP = 92;
  private static final int COLUMN = StageBox.WIDTH + COLUMN_GAP;
  private static final int ROW_GAP = 16;

  /** A shuffle that passes other columns runs above them, in one of these. */
  private static final int LANES = 4;

  private static final int LANE = 6;

  record Edge(String path, boolean critical) {}

  /** Empty if none of the job's stages is kept. */
  static Optional<JobGraph> of(JobStatus job, StatusStore store, long now) {
    NavigableMap<Integer, StageStatus> stages = drawnStages(job, store);
    if (stages.isEmpty()) {
      return Optional.empty();
    }
    List<StageStatus> path = criticalPath(job, stages, now);
    List<List<StageStatus>> columns = columns(stages);
    Map<Integer, StageBox> boxes = new LinkedHashMap<>();
    int height = 0;
    for (int column = 0; column < columns.size(); column++) {
      int y = columns.size() > 2 ? LANES * LANE : 0;
      for (StageStatus stage : columns.get(column)) {
        StageBox box =
            StageBox.of(
                stage,
                attemptsFor(job, stage.id(), store),
                column * COLUMN,
                y,
                path.contains(stage),
                now);
        boxes.put(stage.id(), box);
        height = Math.max(height, y + box.height());
        y += box.height() + ROW_GAP;
      }
    }
    int leftOut = job.stageIds().size() - stages.size();
    return Optional.of(
        new JobGraph(
            columns.size() * COLUMN - COLUMN_GAP,
            height + 2,
            List.copyOf(boxes.values()),
            edges(stages, boxes, path),
            describe(path, job, store, now),
            leftOut == 0 ? "" : Formats.count(leftOut, "earlier stage") + " not drawn"));
  }

  @Override
  public String template() {
    return "graph";
  }

  /** From the last stage backwards, but not past one that was skipped. */
  private static NavigableMap<Integer, StageStatus> drawnStages(JobStatus job, StatusStore store) {
    NavigableMap<Integer, StageStatus> drawn = new TreeMap<>();
    List<Integer> ids = job.stageIds();
    Deque<Integer> next = new ArrayDeque<>(ids.subList(Math.max(0, ids.size() - 1), ids.size()));
    while (!next.isEmpty() && drawn.size() < MOST_STAGES) {
      int id = next.remove();
      List<StageStatus> own = attemptsFor(job, id, store);
      List<StageStatus> attempts = own.isEmpty() ? store.attemptsOf(id) : own;
      if (!attempts.isEmpty()
          && drawn.putIfAbsent(id, attempts.get(0)) == null
          && !own.isEmpty()
          && own.get(0).state() != StageStatus.State.SKIPPED) {
        next.addAll(own.get(0).outline().parentIds());
      }
    }
    return drawn;
  }

  private static List<StageStatus> attemptsFor(JobStatus job, int stageId, StatusStore store) {
    return store.attemptsOf(stageId).stream().filter(stage -> stage.jobs().contains(job)).toList();
  }

  /** Each stage stands as far to the right as its readers allow. */
  private static List<List<StageStatus>> columns(NavigableMap<Integer, StageStatus> stages) {
    List<List<StageStatus>> columns = new ArrayList<>();
    Set<StageStatus> unplaced = new LinkedHashSet<>(stages.values());
    while (!unplaced.isEmpty()) {
      Set<Integer> read = new HashSet<>();
      unplaced.forEach(stage -> read.addAll(stage.outline().parentIds()));
      List<StageStatus> column =
          unplaced.stream().filter(stage -> !read.contains(stage.id())).toList();
      // Only a damaged event log has a cycle.
      columns.add(0, column.isEmpty() ? List.copyOf(unplaced) : column);
      columns.get(0).forEach(unplaced::remove);
    }
    return columns;
  }

  /**
   * The stage that ended last, the one that it waited for longest, and so on. In the order of time.
   */
  private static List<StageStatus> criticalPath(
      JobStatus job, Map<Integer, StageStatus> stages, long now) {
    List<StageStatus> path = new ArrayList<>();
    Collection<Integer> candidates = stages.keySet();
    while (true) {
      Optional<StageStatus> last =
          candidates.stream()
              .map(stages::get)
              .filter(
                  stage ->
                      stage != null
                          && stage.hasRun()
                          && stage.jobs().contains(job)
                          && !path.contains(stage))
              .max(
                  Comparator.<StageStatus>comparingLong(
                          stage -> stage.submissionTime() + stage.millis(now))
                      .thenComparingInt(StageStatus::id));
      if (last.isEmpty()) {
        return path;
      }
      path.add(0, last.get());
      candidates = last.get().outline().parentIds();
    }
  }

  private static List<Edge> edges(
      Map<Integer, StageStatus> stages, Map<Integer, StageBox> boxes, List<StageStatus> path) {
    List<Edge> edges = new ArrayList<>();
    for (StageStatus reader : stages.values()) {
      StageBox to = Objects.requireNonNull(boxes.get(reader.id()));
      int step = path.indexOf(reader);
      for (int parent : reader.outline().parentIds()) {
        StageBox from = boxes.get(parent);
        if (from != null) {
          edges.add(new Edge(route(from, to), step > 0 && path.get(step - 1).id() == parent));
        }
      }
    }
    // Where shuffles overlap, the critical one is on top.
    edges.sort(Comparator.comparing(Edge::critical));
    return edges;
  }

  private static String route(StageBox from, StageBox to) {
    int start = from.x() + from.width();
    String detour =
        to.x() - from.x() > COLUMN
            ? "H" + (start + COLUMN_GAP - 28) + "V" + (from.id() % LANES * LANE + 1)
            : "";
    return "M"
        + start
        + " "
        + (from.y() + StageBox.PORT)
        + detour
        + "H"
        + (to.x() - 18)
        + "V"
        + (to.y() + StageBox.PORT)
        + "H"
        + (to.x() - 1)
        + "m-6 -4l6 4l-6 4";
  }

  private static String describe(
      List<StageStatus> path, JobStatus job, StatusStore store, long now) {
    if (path.isEmpty()) {
      return "";
    }
    long millis =
        path.stream()
            .flatMap(stage -> attemptsFor(job, stage.id(), store).stream())
            .mapToLong(stage -> stage.millis(now))
            .sum();
    return "The path that took the time: "
        + Formats.count(path.size(), "stage")
        + ", "
        + Formats.duration(millis)
        + " of "
        + Formats.duration(job.millis(now));
  }
}
