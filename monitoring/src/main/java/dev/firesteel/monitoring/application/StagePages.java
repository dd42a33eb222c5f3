package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.status.Failures;
import dev.firesteel.monitoring.status.StageStatus;
import dev.firesteel.monitoring.status.Tally;
import dev.firesteel.monitoring.status.TaskStatus;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Table;
import dev.firesteel.monitoring.ui.Traces;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The list of stages, and one stage with its tasks. */
record StagePages(ApplicationStatus status, long now) {
  record Measure(String name, ToLongFunction<TaskUsage> value, LongFunction<String> format) {}

  record Spread(String name, Distribution values, LongFunction<String> format) {
    String at(double fraction) {
      return format.apply(values.at(fraction));
    }
  }

  static final List<Measure> TRAFFIC =
      List.of(
          new Measure("Input", TaskUsage::inputBytes, Formats::bytes),
          new Measure("Output", TaskUsage::outputBytes, Formats::bytes),
          new Measure("Shuffle read", TaskUsage::shuffleReadBytes, Formats::bytes),
          new Measure("Shuffle write", TaskUsage::shuffleWriteBytes, Formats::bytes),
          new Measure("Spilled", TaskUsage::diskSpilledBytes, Formats::bytes));

  private static final List<Measure> TASK_MEASURES =
      Stream.concat(
              Stream.of(
                  new Measure("GC time", TaskUsage::gcMillis, Formats::duration),
                  new Measure("Records read", Skew::recordsRead, Formats::count)),
              TRAFFIC.stream())
          .toList();

  Page list(Query query) {
    return Page.of(
        "Stages",
        table("Active stages", inStates(StageStatus.State.ACTIVE, StageStatus.State.PENDING))
            .paged(query),
        table(
                "Ended stages",
                inStates(
                    StageStatus.State.COMPLETE,
                    StageStatus.State.FAILED,
                    StageStatus.State.SKIPPED))
            .paged(query));
  }

  Page one(Query query) {
    int id = query.id("id");
    Optional<StageStatus> found =
        query.text("attempt").isPresent()
            ? status.stages().find(id, query.id("attempt"))
            : status.stages().attemptsOf(id).stream().findFirst();
    StageStatus stage = found.orElseThrow(() -> new HttpException(404, "unknown stage: " + id));
    List<TaskStatus> tasks = stage.tasks();
    Skew skew = new Skew(tasks, now);
    List<Block> blocks = new ArrayList<>(summary(stage, tasks.size()));
    skew.notice().ifPresent(blocks::add);
    if (!stage.failure().isEmpty()) {
      blocks.add(
          new Traces(
              "Why it failed",
              List.of(new Traces.Trace("stage-failure", stage.failure(), Cell.EMPTY))));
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
    blocks.add(tasks(tasks).paged(query));
    return new Page(
        "Stage " + label(stage.id(), stage.attempt()), List.of(Cell.state(stage.state())), blocks);
  }

  Table<StageStatus> table(String title, List<StageStatus> stages) {
    Table<StageStatus> table =
        new Table<>(title, stages)
            .text("Id", stage -> label(stage.id(), stage.attempt()))
            .cell("Stage", stage -> link(stage.name(), stage.id(), stage.attempt()))
            .cell("State", stage -> Cell.state(stage.state()))
            .text("Submitted", stage -> Formats.time(stage.submissionTime()))
            .sparse("Duration", stage -> stage.millis(now), Formats::duration)
            .cell("Tasks", stage -> progress(stage.tally(), stage.numTasks()));
    return withMeasures(table, TRAFFIC, stage -> stage.tally().usage());
  }

  static <T> Table<T> withMeasures(
      Table<T> table, List<Measure> measures, Function<T, TaskUsage> usage) {
    for (Measure measure : measures) {
      table.sparse(
          measure.name, item -> measure.value.applyAsLong(usage.apply(item)), measure.format);
    }
    return table;
  }

  static Facts totals(Facts tiles, TaskUsage usage) {
    for (Measure measure : TRAFFIC) {
      long amount = measure.value.applyAsLong(usage);
      tiles.add(measure.name, amount == 0 ? "" : measure.format.apply(amount));
    }
    return tiles;
  }

  static Cell progress(Tally tally, long total) {
    return Cell.progress(tally.succeeded(), tally.active(), total)
        .withNote(tally.failed() == 0 ? "" : Formats.count(tally.failed()) + " failed");
  }

  static Traces failedTasks(List<Failures.Failure> failures) {
    List<Traces.Trace> traces = new ArrayList<>();
    for (Failures.Failure failure : failures) {
      TaskAttempt first = failure.first();
      int id = first.stage().stageId();
      int attempt = first.stage().attemptNumber();
      String note =
          Formats.count(failure.count(), "attempt") + ", first on executor " + first.executorId();
      traces.add(
          new Traces.Trace(
              "task-" + first.taskId(),
              failure.trace(),
              link("Stage " + label(id, attempt), id, attempt).withNote(note)));
    }
    return new Traces("Failed tasks", traces);
  }

  private List<Block> summary(StageStatus stage, int keptTasks) {
    Tally tally = stage.tally();
    return List.of(
        Facts.line()
            .add("Name", stage.name())
            .add("RDDs", stage.operations())
            .add(
                "Job", stage.jobId() < 0 ? Cell.EMPTY : JobPages.link(stage.jobId(), stage.jobId()))
            .add("Submitted", Formats.time(stage.submissionTime()))
            .add(
                "Tasks kept",
                keptTasks >= tally.total()
                    ? ""
                    : "the last " + Formats.count(keptTasks) + " (spark.ui.retainedTasks)"),
        totals(
            Facts.tiles()
                .add("Duration", Formats.duration(stage.millis(now)))
                .add("Tasks", progress(tally, stage.numTasks()))
                .add("Time in ended tasks", Formats.duration(tally.millis())),
            tally.usage()));
  }

  private Block quantiles(List<TaskStatus> succeeded) {
    List<Spread> spreads = new ArrayList<>();
    spreads.add(
        new Spread(
            "Duration", new Distribution(succeeded, task -> task.millis(now)), Formats::duration));
    for (Measure measure : TASK_MEASURES) {
      Distribution values =
          new Distribution(succeeded, task -> measure.value.applyAsLong(task.usage()));
      if (values.at(1) > 0) {
        spreads.add(new Spread(measure.name, values, measure.format));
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

  private Table<TaskStatus> tasks(List<TaskStatus> tasks) {
    Table<TaskStatus> table =
        new Table<>("Tasks", tasks)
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
    return withMeasures(table, TASK_MEASURES, TaskStatus::usage)
        .cell(
            "Logs",
            task ->
                status
                    .executor(task.attempt().executorId())
                    .map(ExecutorPages::logs)
                    .orElse(Cell.EMPTY));
  }

  private List<StageStatus> inStates(StageStatus.State... states) {
    return status.stages().all().stream()
        .filter(stage -> List.of(states).contains(stage.state()))
        .toList();
  }

  private static String label(int id, int attempt) {
    return attempt == 0 ? Integer.toString(id) : id + " (retry " + attempt + ")";
  }

  private static Cell link(String text, int id, int attempt) {
    return Cell.link(text, Link.address("/stages/stage/", "id", id, "attempt", attempt));
  }
}
