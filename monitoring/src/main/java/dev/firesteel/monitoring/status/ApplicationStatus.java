package dev.firesteel.monitoring.status;

import dev.firesteel.common.Settings;
import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.BlockUpdated;
import dev.firesteel.core.scheduler.SchedulerEvent.DatasetUnpersisted;
import dev.firesteel.core.scheduler.SchedulerEvent.EventsDropped;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorRemoved;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.JobStarted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageSubmitted;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskStarted;
import dev.firesteel.core.scheduler.events.StatusStore;

/**
 * One application, as of the last event: core's {@link StatusStore}, and the details that it leaves
 * out. Whoever shares it between threads locks it.
 */
public final class ApplicationStatus {
  private final ApplicationHeader header;
  private final StatusStore store;
  private final RecentTasks tasks;
  private final Storage storage = new Storage();
  private final Failures failures;
  private long lastEventTime;
  private long endTime;
  private long droppedEvents;

  public ApplicationStatus(Settings settings, ApplicationHeader header) {
    this.header = header;
    store = new StatusStore(settings);
    tasks = new RecentTasks(settings, store);
    failures = new Failures(store);
    lastEventTime = header.startTime();
  }

  public void apply(SchedulerEvent event) {
    store.apply(event);
    if (event instanceof TaskStarted start) {
      tasks.started(start.task());
      passed(start.task().launchTime());
    } else if (event instanceof TaskEnded end) {
      taskEnded(end);
    } else if (event instanceof SchedulerEvent.TaskProgressed progress) {
      tasks.progressed(progress.taskId(), progress.usage());
    } else if (event instanceof JobStarted start) {
      passed(start.time());
    } else if (event instanceof JobEnded end) {
      failures.jobEnded(end);
      passed(end.time());
    } else if (event instanceof StageSubmitted start) {
      storage.stageSubmitted(start.stage());
      passed(start.time());
    } else if (event instanceof BlockUpdated block) {
      storage.blockUpdated(block);
    } else if (event instanceof DatasetUnpersisted unpersisted) {
      storage.unpersisted(unpersisted.datasetId());
    } else if (event instanceof ExecutorRemoved removed) {
      storage.executorRemoved(removed.executorId());
    } else if (event instanceof ApplicationEnded end) {
      endTime = end.time();
      passed(endTime);
    } else if (event instanceof EventsDropped dropped) {
      droppedEvents += dropped.count();
    }
  }

  private void taskEnded(TaskEnded end) {
    TaskStatus task = TaskStatus.ended(end);
    tasks.ended(task);
    if (task.state() == TaskStatus.State.FAILED) {
      failures.taskFailed(end);
    }
    passed(end.time());
  }

  private void passed(long time) {
    lastEventTime = Math.max(lastEventTime, time);
  }

  public ApplicationHeader header() {
    return header;
  }

  public StatusStore store() {
    return store;
  }

  public RecentTasks tasks() {
    return tasks;
  }

  public Storage storage() {
    return storage;
  }

  public Failures failures() {
    return failures;
  }

  public long lastEventTime() {
    return lastEventTime;
  }

  /** 0 if it has not ended. */
  public long endTime() {
    return endTime;
  }

  public long droppedEvents() {
    return droppedEvents;
  }
}
