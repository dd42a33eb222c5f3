package dev.firesteel.monitoring.application;

import dev.firesteel.core.scheduler.events.JobStatus;
import dev.firesteel.core.scheduler.events.StageStatus;
import dev.firesteel.core.scheduler.events.StatusStore;
import dev.firesteel.monitoring.status.ApplicationHeader;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.status.Failures;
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
import java.util.Objects;
import java.util.StringJoiner;

/** The list of jobs, one job, and the failures of them all. */
record JobPages(ApplicationStatus status, boolean canKill, long now) {
  static final String KILL = "/jobs/job/kill";

  private static final int MOST_NOTICES = 5;

  static String address(int jobId) {
    return Link.address("/jobs/job/", "id", jobId);
  }

  Page list(Query query) {
    StatusStore store = status.store();
    ApplicationHeader header = status.header();
    boolean ended = status.endTime() != 0;
    long killed = store.jobsThatAre(JobStatus.State.KILLED);
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Facts.line()
            .add("Application", header.id())
            .add("User", header.environment().user())
            .add("Started", Formats.time(header.startTime()))
            .add("Ended", Formats.time(status.endTime())));
    blocks.add(
        Facts.tiles()
            .add(
                "Running jobs",
                ended ? "" : Formats.count(store.jobsThatAre(JobStatus.State.RUNNING)))
            .add("Succeeded", Formats.count(store.jobsThatAre(JobStatus.State.SUCCEEDED)))
            .add("Failed", Formats.count(store.jobsThatAre(JobStatus.State.FAILED)))
            .add("Killed", killed == 0 ? "" : Formats.count(killed))
            .add(
                "Busy task slots",
                ended ? Cell.EMPTY : ExecutorsPage.busySlots(store.liveExecutors()))
            .add(ended ? "Duration" : "Uptime", Formats.duration(now - header.startTime())));
    List<JobStatus> running = new ArrayList<>();
    List<JobStatus> others = new ArrayList<>();
    store
        .jobs()
        .forEach(
            job -> (job.state() == JobStatus.State.RUNNING && !ended ? running : others).add(job));
    if (!ended) {
      blocks.add(table("Running jobs", running).paged(query));
    }
    blocks.add(table("Ended jobs", others).paged(query));
    return new Page("Jobs", List.of(), blocks);
  }

  Page one(Query query) {
    int id = query.id("id");
    JobStatus job =
        status
            .store()
            .job(id)
            .orElseThrow(() -> ApplicationRoutes.notKept("job", id, "spark.ui.retainedJobs"));
    List<StageStatus> stages =
        job.stageIds().stream()
            .flatMap(stageId -> status.store().attemptsOf(stageId).stream())
            .filter(stage -> stage.jobs().contains(job))
            .toList();
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Facts.line()
            .add("Action", job.name())
            .add("Description", Failures.bounded(job.description()))
            .add("Group", Objects.requireNonNullElse(job.group(), ""))
            .add("Tags", String.join(", ", job.tags()))
            .add("Submitted", Formats.time(job.submissionTime())));
    blocks.add(
        Measure.addTotals(
            Facts.tiles()
                .add("Duration", Formats.duration(job.millis(now)))
                .add("Stages", stages(job))
                .add("Tasks", tasks(job)),
            job.tally().usage()));
    blocks.addAll(notices(stages));
    String failure = status.failures().of(job);
    if (!failure.isEmpty()) {
      String title = job.state() == JobStatus.State.KILLED ? "Why it stopped" : "Why it failed";
      blocks.add(new Traces(title, List.of(new Traces.Trace("job-failure", failure, Cell.EMPTY))));
    }
    JobGraph.of(job, status.store(), now).ifPresent(blocks::add);
    blocks.add(new StagePages(status, now).table("Stages", stages).paged(query));
    return new Page("Job " + id, List.of(state(job), kill(job)), blocks);
  }

  Page failures() {
    List<Traces.Trace> jobs =
        status.store().jobs().stream()
            .filter(job -> job.state() == JobStatus.State.FAILED)
            .limit(Table.PAGE_ROWS)
            .map(
                job ->
                    new Traces.Trace(
                        "job-" + job.id(),
                        status.failures().of(job),
                        Cell.link("Job " + job.id(), address(job.id()))
                            .withNote(Formats.time(job.completionTime()))))
            .toList();
    return Page.of(
        "Failures",
        new Traces("Failed jobs", jobs),
        new StagePages(status, now).failedTasks(status.failures().newestFirst()));
  }

  /** What ran again, and what is skewed. */
  private List<Notice> notices(List<StageStatus> stages) {
    List<Notice> notices = new ArrayList<>();
    for (StageStatus stage : stages) {
      new StagePages(status, now).whyAgain(stage).ifPresent(notices::add);
      Cell more = Cell.link("See its tasks", StagePages.address(stage.id(), stage.attempt()));
      new Skew(status.tasks().of(stage), now)
          .ofData()
          .ifPresent(
              text -> notices.add(new Notice("Stage " + stage.id() + " is skewed.", text, more)));
    }
    return notices.subList(0, Math.min(MOST_NOTICES, notices.size()));
  }

  private Table<JobStatus> table(String title, List<JobStatus> jobs) {
    return new Table<>(title, jobs)
        .text("Id", JobStatus::id)
        .cell("Job", JobPages::title)
        .cell("State", this::state)
        .text("Submitted", job -> Formats.time(job.submissionTime()))
        .quantity("Duration", job -> job.millis(now), Formats::duration)
        .cell("Stages", JobPages::stages)
        .cell("Tasks", JobPages::tasks)
        .cell("", this::kill);
  }

  /** An event log may end without saying how a job did. */
  private Cell state(JobStatus job) {
    return Cell.state(
        job.state() == JobStatus.State.RUNNING && status.endTime() != 0 ? "UNKNOWN" : job.state());
  }

  private static String nameOf(JobStatus job) {
    return job.description().isEmpty() ? job.name() : Formats.headline(job.description());
  }

  private static Cell title(JobStatus job) {
    StringJoiner note = new StringJoiner(" · ");
    if (!job.description().isEmpty()) {
      note.add(job.name());
    }
    String group = job.group();
    if (group != null && !group.isEmpty()) {
      note.add("group " + Formats.headline(group));
    }
    return Cell.link(nameOf(job), address(job.id())).withNote(note.toString());
  }

  private static Cell stages(JobStatus job) {
    JobStatus.Progress progress = job.progress();
    StringJoiner note = new StringJoiner(", ");
    if (progress.skippedStages() > 0) {
      note.add(progress.skippedStages() + " skipped");
    }
    if (progress.unreachedStages() > 0) {
      note.add(progress.unreachedStages() + " not reached");
    }
    return Cell.text(
            progress.completedStages() + " / " + (job.stageIds().size() - progress.skippedStages()))
        .withNote(note.toString());
  }

  private static Cell tasks(JobStatus job) {
    JobStatus.Progress progress = job.progress();
    return StagePages.progress(
        progress.donePartitions(),
        job.tally(),
        job.numTasks() - progress.skippedTasks(),
        progress.recomputedPartitions());
  }

  private Cell kill(JobStatus job) {
    return canKill && job.state() == JobStatus.State.RUNNING
        ? Cell.kill(KILL, "job", job.id(), nameOf(job))
        : Cell.EMPTY;
  }
}
