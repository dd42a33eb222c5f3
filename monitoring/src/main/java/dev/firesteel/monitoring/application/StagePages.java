package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.DatasetOutline;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.events.StageStatus;
import dev.firesteel.core.scheduler.events.TaskTotals;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.status.Failures;
import dev.firesteel.monitoring.status.TaskStatus;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Notice;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Table;
import dev.firesteel.monitoring.ui.Traces;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import org.apache.commons.lang3.StringUtils;

/** The list of stages, and one stage with its tasks. */
record StagePages(ApplicationStatus status, long now) {
  private static final int MOST_OPERATIONS = 8;
  private static final int NAME_LENGTH = 60;

  record Spread(String name, Distribution values, LongFunction<String> format) {
    String at(double fraction) {
      return format.apply(values.at(fraction));
    }
  }

  Page list(Query query) {
    List<StageStatus> active = new ArrayList<>();
    List<StageStatus> ended = new ArrayList<>();
    for (StageStatus stage : status.store().stages()) {
      boolean isActive =
          stage.state() == StageStatus.State.ACTIVE || stage.state() == StageStatus.State.PENDING;
      (isActive ? active : ended).add(stage);
    }
    return Page.of(
        "Stages",
        table("Active stages", active).paged(query),
        table("Ended stages", ended).paged(query));
  }

  Page one(Query query) {
    int id = query.id("id");
    Optional<StageStatus> found =
        query.text("attempt").isPresent()
            ? status.store().stage(id, query.id("attempt"))
            : status.store().attemptsOf(id).stream().findFirst();
    StageStatus stage =
        found.orElseThrow(() -> ApplicationRoutes.notKept("stage", id, "spark.ui.retainedStages"));
    List<TaskStatus> tasks = status.tasks().of(stage);
    Skew skew = new Skew(tasks, now);
    List<Block> blocks = new ArrayList<>(summary(stage, tasks.size()));
    whyAgain(stage).ifPresent(blocks::add);
    skew.ofData().ifPresent(text -> blocks.add(new Notice("The data is skewed.", text)));
    skew.stragglers().ifPresent(blocks::add);
    if (!stage.failure().isEmpty()) {
      blocks.add(
          new Traces(
              stage.state() == StageStatus.State.KILLED ? "Why it stopped" : "Why it failed",
              List.of(
                  new Traces.Trace(
                      "stage-failure", Failures.bounded(stage.failure()), Cell.EMPTY))));
    }
    List<Failures.Failure> failures = status.failures().of(stage);
    if (!failures.isEmpty()) {
      blocks.add(failedTasks(failures));
    }
    if (!tasks.isEmpty()) {
      blocks.add(Timeline.of(tasks, skew, now));
    }
    if (!skew.succeeded().isEmpty()) {
      blocks.add(quantiles(skew.succeeded()));
    }
    blocks.add(tasks(tasks, query).paged(query));
    return new Page(
        "Stage " + label(stage.id(), stage.attempt()), List.of(Cell.state(stage.state())), blocks);
  }

  Table<StageStatus> table(String title, List<StageStatus> stages) {
    Table<StageStatus> table =
        new Table<>(title, stages)
            .text("Id", stage -> label(stage.id(), stage.attempt()))
            .cell("Stage", stage -> Cell.link(stage.name(), address(stage.id(), stage.attempt())))
            .cell("State", stage -> Cell.state(stage.state()))
            .text("Submitted", stage -> Formats.time(stage.submissionTime()))
            .sparse("Duration", stage -> stage.millis(now), Formats::duration)
            .cell("Tasks", StagePages::progress);
    return Measure.addColumns(table, Measure.TRAFFIC, stage -> stage.tally().usage());
  }

  static Cell progress(long done, TaskTotals tally, long total, long recomputed) {
    StringJoiner note = new StringJoiner(", ");
    if (tally.failed() > 0) {
      note.add(Formats.count(tally.failed()) + " failed");
    }
    if (recomputed > 0) {
      note.add(Formats.count(recomputed) + " computed again");
    }
    return Cell.progress(done, tally.active(), total).withNote(note.toString());
  }

  private static Cell progress(StageStatus stage) {
    return progress(stage.donePartitions(), stage.tally(), stage.numTasks(), 0);
  }

  Traces failedTasks(List<Failures.Failure> failures) {
    List<Traces.Trace> traces = new ArrayList<>();
    for (Failures.Failure failure : failures) {
      TaskAttempt first = failure.first();
      int id = first.stage().stageId();
      int attempt = first.stage().attemptNumber();
      String stage = address(id, attempt);
      List<Link> places = new ArrayList<>();
      places.add(
          new Link(
              "partition " + first.partition(),
              stage + "&partition=" + first.partition() + "#tasks"));
      status
          .store()
          .executor(first.executorId())
          .map(ExecutorsPage::logLinks)
          .ifPresent(places::addAll);
      traces.add(
          new Traces.Trace(
              "task-" + first.taskId(),
              failure.trace(),
              Cell.link("Stage " + label(id, attempt), stage + "&status=failed#tasks")
                  .withNote(
                      Formats.count(failure.count(), "attempt")
                          + ", first on executor "
                          + first.executorId()
                          + ":"),
              Cell.links(places)));
    }
    return new Traces("Failed tasks", traces);
  }

  /** For an attempt after the first: what it runs, and what made that necessary. */
  Optional<Notice> whyAgain(StageStatus stage) {
    return status
        .store()
        .stage(stage.id(), stage.attempt() - 1)
        .map(
            before ->
                new Notice(
                    "Stage "
                        + stage.id()
                        + " ran again for "
                        + Formats.count(stage.numTasks(), "partition")
                        + ".",
                    causeBetween(before, stage)));
  }

  private String causeBetween(StageStatus before, StageStatus again) {
    List<String> losses =
        status.store().executors().stream()
            .flatMap(executor -> executor.removal().stream())
            .filter(
                loss ->
                    loss.time() >= before.submissionTime() && loss.time() <= again.submissionTime())
            .map(
                loss ->
                    "Executor "
                        + loss.executorId()
                        + " was lost: "
                        + Formats.headline(loss.reason()))
            .toList();
    if (!before.failure().isEmpty()) {
      return "The attempt before it stopped: " + Formats.headline(before.failure());
    }
    return losses.isEmpty()
        ? "Part of its output could not be fetched, or came from input that has changed."
        : String.join(" ", losses);
  }

  /** The names of its last few RDDs, in the order in which they are computed. */
  private static String operations(StageStatus stage) {
    Deque<String> names = new ArrayDeque<>();
    for (DatasetOutline dataset : stage.outline().datasets()) {
      String name = StringUtils.abbreviateMiddle(dataset.name(), "…", NAME_LENGTH);
      // One call may be made of several datasets.
      if (name.equals(names.peek())) {
        continue;
      }
      if (names.size() == MOST_OPERATIONS) {
        names.push("…");
        break;
      }
      names.push(name);
    }
    return String.join(", ", names);
  }

  private List<Block> summary(StageStatus stage, int keptTasks) {
    TaskTotals tally = stage.tally();
    return List.of(
        Facts.line()
            .add("Name", stage.name())
            .add("RDDs", operations(stage))
            .add(
                "Job",
                Cell.links(
                    stage.jobs().stream()
                        .map(
                            job -> new Link(Integer.toString(job.id()), JobPages.address(job.id())))
                        .toList()))
            .add("Submitted", Formats.time(stage.submissionTime()))
            .add(
                "Tasks kept",
                keptTasks >= tally.total()
                    ? ""
                    : Formats.count(keptTasks) + " (spark.ui.retainedTasks)"),
        Measure.addTotals(
            Facts.tiles()
                .add("Duration", Formats.duration(stage.millis(now)))
                .add("Tasks", progress(stage))
                .add("Time in ended tasks", Formats.duration(tally.millis())),
            tally.usage()));
  }

  private Block quantiles(List<TaskStatus> succeeded) {
    List<Spread> spreads = new ArrayList<>();
    spreads.add(
        new Spread(
            "Duration", new Distribution(succeeded, task -> task.millis(now)), Formats::duration));
    for (Measure measure : Measure.OF_A_TASK) {
      Distribution values =
          new Distribution(succeeded, task -> measure.value().applyAsLong(task.usage()));
      if (values.at(1) > 0) {
        spreads.add(new Spread(measure.name(), values, measure.format()));
      }
    }
    return new Table<>("Successful tasks compared", spreads)
        .text("Measure", Spread::name)
        .figure("Least", spread -> spread.at(0))
        .figure("25th percentile", spread -> spread.at(0.25))
        .figure("Median", spread -> spread.at(0.5))
        .figure("75th percentile", spread -> spread.at(0.75))
        .figure("95th percentile", spread -> spread.at(0.95))
        .figure("Most", spread -> spread.at(1))
        .whole();
  }

  private Table<TaskStatus> tasks(List<TaskStatus> all, Query query) {
    Table<TaskStatus> table =
        chosenTasks(all, query)
            .text("Id", task -> task.attempt().taskId())
            .text("Partition", task -> task.attempt().partition())
            .text(
                "Attempt",
                task ->
                    task.attempt().attemptNumber()
                        + (task.attempt().speculative() ? " (speculative)" : ""))
            .cell(
                "State", task -> Cell.state(task.state()).withNote(Formats.headline(task.error())))
            .text("Executor", task -> task.attempt().executorId())
            .text("Launched", task -> Formats.time(task.attempt().launchTime()))
            .quantity("Duration", task -> task.millis(now), Formats::duration);
    return Measure.addColumns(table, Measure.OF_A_TASK, TaskStatus::usage)
        .cell(
            "Logs",
            task ->
                status
                    .store()
                    .executor(task.attempt().executorId())
                    .map(ExecutorsPage::logs)
                    .orElse(Cell.EMPTY));
  }

  /** Those in the state, or of the partition, that the query names, and the ways to the others. */
  private static Table<TaskStatus> chosenTasks(List<TaskStatus> all, Query query) {
    String state = query.text("status").orElse("");
    long partition = query.number("partition", -1);
    Query unfiltered = query.without("status").without("partition");
    Table<TaskStatus> table =
        new Table<>(
            "Tasks",
            all.stream()
                .filter(task -> state.isEmpty() || task.state().name().equalsIgnoreCase(state))
                .filter(task -> partition < 0 || task.attempt().partition() == partition)
                .toList());
    table.filter("All", unfiltered, state.isEmpty() && partition < 0);
    for (TaskStatus.State choice : TaskStatus.State.values()) {
      String name = choice.name().toLowerCase(Locale.ROOT);
      long count = all.stream().filter(task -> task.state() == choice).count();
      if (count > 0) {
        table.filter(
            StringUtils.capitalize(name) + " " + Formats.count(count),
            unfiltered.with("status", name),
            name.equalsIgnoreCase(state));
      }
    }
    return partition < 0 ? table : table.filter("Partition " + partition, query, true);
  }

  private static String label(int id, int attempt) {
    return attempt == 0 ? Integer.toString(id) : id + " (retry " + attempt + ")";
  }

  static String address(int id, int attempt) {
    return Link.address("/stages/stage/", "id", id, "attempt", attempt);
  }
}
