package dev.firesteel.monitoring.application;

import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.status.ExecutorStatus;
import dev.firesteel.monitoring.status.JobStatus;
import dev.firesteel.monitoring.status.StageStatus;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The list of jobs, one job, and the failures of them all. */
record JobPages(ApplicationStatus status, boolean canKill, long now) {
  static final String KILL = "/jobs/job/kill";

  static Cell link(Object text, int jobId) {
    return Cell.link(text, Link.address("/jobs/job/", "id", jobId));
  }

  Page list(Query query) {
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Facts.line()
            .add("Application", status.id())
            .add("Started", Formats.time(status.startTime())));
    if (status.droppedEvents() > 0) {
      blocks.add(
          new Notice(
              "Some figures are off.",
              "These pages fell behind, and missed "
                  + Formats.count(status.droppedEvents(), "event")
                  + "."));
    }
    List<ExecutorStatus> executors = status.liveExecutors();
    blocks.add(
        Facts.tiles()
            .add("Running jobs", Formats.count(status.jobsThatAre(JobStatus.State.RUNNING)))
            .add("Succeeded", Formats.count(status.jobsThatAre(JobStatus.State.SUCCEEDED)))
            .add("Failed", Formats.count(status.jobsThatAre(JobStatus.State.FAILED)))
            .add("Busy task slots", ExecutorPages.busySlots(executors))
            .add("Uptime", Formats.duration(now - status.startTime())));
    Map<Boolean, List<JobStatus>> byRunning =
        status.jobs().stream()
            .collect(Collectors.partitioningBy(job -> job.state() == JobStatus.State.RUNNING));
    blocks.add(table("Running jobs", byRunning.getOrDefault(true, List.of())).paged(query));
    blocks.add(table("Ended jobs", byRunning.getOrDefault(false, List.of())).paged(query));
    return new Page("Jobs", List.of(), blocks);
  }

  Page one(Query query) {
    int id = query.id("id");
    JobStatus job = status.job(id).orElseThrow(() -> new HttpException(404, "unknown job: " + id));
    List<StageStatus> stages = new ArrayList<>();
    job.stageIds().forEach(stageId -> stages.addAll(status.stages().attemptsOf(stageId)));
    stages.removeIf(stage -> stage.submissionTime() != 0 && !job.ran(stage));
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Facts.line()
            .add("Action", job.name())
            .add("Description", job.description())
            .add("Group", job.group())
            .add("Tags", String.join(", ", job.tags()))
            .add("Submitted", Formats.time(job.submissionTime())));
    blocks.add(
        StagePages.totals(
            Facts.tiles()
                .add("Duration", Formats.duration(job.millis(now)))
                .add("Stages", stages(job))
                .add("Tasks", tasks(job)),
            job.tally().usage()));
    if (!job.failure().isEmpty()) {
      blocks.add(
          new Traces(
              "Why it failed",
              List.of(new Traces.Trace("job-failure", job.failure(), Cell.EMPTY))));
    }
    blocks.add(new StagePages(status, now).table("Stages", stages).paged(query));
    return new Page("Job " + id, List.of(Cell.state(job.state()), kill(job)), blocks);
  }

  Page failures() {
    List<Traces.Trace> jobs =
        status.jobs().stream()
            .filter(job -> job.state() == JobStatus.State.FAILED)
            .limit(Table.PAGE_ROWS)
            .map(
                job ->
                    new Traces.Trace(
                        "job-" + job.id(),
                        job.failure(),
                        link("Job " + job.id(), job.id())
                            .withNote(Formats.time(job.completionTime()))))
            .toList();
    return Page.of(
        "Failures",
        new Traces("Failed jobs", jobs),
        StagePages.failedTasks(status.failures().newestFirst()));
  }

  private Table<JobStatus> table(String title, List<JobStatus> jobs) {
    return new Table<>(title, jobs)
        .text("Id", JobStatus::id)
        .cell("Job", JobPages::title)
        .cell("State", job -> Cell.state(job.state()))
        .text("Submitted", job -> Formats.time(job.submissionTime()))
        .quantity("Duration", job -> job.millis(now), Formats::duration)
        .cell("Stages", JobPages::stages)
        .cell("Tasks", JobPages::tasks)
        .cell("", this::kill);
  }

  private static Cell title(JobStatus job) {
    boolean described = !job.description().isEmpty();
    StringJoiner note = new StringJoiner(" · ");
    if (described) {
      note.add(job.name());
    }
    if (!job.group().isEmpty()) {
      note.add("group " + Formats.headline(job.group()));
    }
    return link(described ? Formats.headline(job.description()) : job.name(), job.id())
        .withNote(note.toString());
  }

  private static Cell stages(JobStatus job) {
    return Cell.text(
            job.stagesThatAre(StageStatus.State.COMPLETE)
                + " / "
                + (job.numStages() - job.skippedStages()))
        .withNote(job.skippedStages() == 0 ? "" : job.skippedStages() + " skipped");
  }

  private static Cell tasks(JobStatus job) {
    return StagePages.progress(job.tally(), job.numTasks() - job.skippedTasks());
  }

  private Cell kill(JobStatus job) {
    return canKill && job.state() == JobStatus.State.RUNNING
        ? Cell.kill(KILL, "job", job.id())
        : Cell.EMPTY;
  }
}
