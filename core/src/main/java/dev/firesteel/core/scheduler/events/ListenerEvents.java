package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.SchedulerEvent;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.ApplicationStarted;
import dev.firesteel.core.scheduler.SchedulerEvent.Ending;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorAdded;
import dev.firesteel.core.scheduler.SchedulerEvent.ExecutorRemoved;
import dev.firesteel.core.scheduler.SchedulerEvent.JobEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.JobStarted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageCompleted;
import dev.firesteel.core.scheduler.SchedulerEvent.StageSubmitted;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskEnded;
import dev.firesteel.core.scheduler.SchedulerEvent.TaskStarted;
import dev.firesteel.core.scheduler.StageAttempt;
import dev.firesteel.core.scheduler.TaskAttempt;
import dev.firesteel.core.scheduler.TaskUsage;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.Success$;
import org.apache.spark.TaskEndReason;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.TaskKilled;
import org.apache.spark.executor.InputMetrics;
import org.apache.spark.executor.OutputMetrics;
import org.apache.spark.executor.ShuffleReadMetrics;
import org.apache.spark.executor.ShuffleWriteMetrics;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.JobResult;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.SparkListenerUnpersistRDD;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.storage.RDDInfo;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Turns the scheduler's events into the ones that Spark's listeners expect. */
final class ListenerEvents {
  private ListenerEvents() {}

  static void tell(SparkListenerInterface listener, SchedulerEvent event, TaskUsage stageUsage) {
    if (event instanceof TaskStarted start) {
      listener.onTaskStart(taskStart(start.task()));
    } else if (event instanceof TaskEnded end) {
      listener.onTaskEnd(taskEnd(end));
    } else if (event instanceof StageSubmitted start) {
      StageInfo stage = stageInfo(start.stage(), start.time(), null, null, stageUsage);
      listener.onStageSubmitted(
          new SparkListenerStageSubmitted(stage, properties(start.properties())));
    } else if (event instanceof StageCompleted end) {
      String failure = end.failure().orElse(null);
      listener.onStageCompleted(
          new SparkListenerStageCompleted(
              stageInfo(end.stage(), end.submissionTime(), end.time(), failure, stageUsage)));
    } else if (event instanceof JobStarted start) {
      List<StageInfo> stages =
          start.stages().stream()
              .map(stage -> stageInfo(stage, null, null, null, TaskUsage.NONE))
              .toList();
      listener.onJobStart(
          new SparkListenerJobStart(
              start.jobId(), start.time(), stages, properties(start.properties())));
    } else if (event instanceof JobEnded end) {
      JobResult result = end.failure().<JobResult>map(JobFailed::new).orElse(JobSucceeded$.MODULE$);
      listener.onJobEnd(new SparkListenerJobEnd(end.jobId(), end.time(), result));
    } else if (event instanceof SchedulerEvent.DatasetUnpersisted dropped) {
      listener.onUnpersistRDD(new SparkListenerUnpersistRDD(dropped.datasetId()));
    } else if (event instanceof ExecutorAdded added) {
      listener.onExecutorAdded(new SparkListenerExecutorAdded(added.time(), added.executorId()));
    } else if (event instanceof ExecutorRemoved removed) {
      listener.onExecutorRemoved(
          new SparkListenerExecutorRemoved(removed.time(), removed.executorId(), removed.reason()));
    } else if (event instanceof ApplicationStarted start) {
      listener.onApplicationStart(
          new SparkListenerApplicationStart(
              start.appName(), Option.apply(start.appId()), start.time()));
    } else if (event instanceof ApplicationEnded end) {
      listener.onApplicationEnd(new SparkListenerApplicationEnd(end.time()));
    }
  }

  private static SparkListenerTaskStart taskStart(TaskAttempt task) {
    return new SparkListenerTaskStart(
        task.stage().stageId(), task.stage().attemptNumber(), taskInfo(task, 0, false, false));
  }

  private static SparkListenerTaskEnd taskEnd(TaskEnded end) {
    boolean killed = end.ending() == Ending.KILLED;
    boolean failed = end.ending() != Ending.SUCCESS && !killed;
    return new SparkListenerTaskEnd(
        end.task().stage().stageId(),
        end.task().stage().attemptNumber(),
        end.task().stage().outline().writesShuffle() ? "ShuffleMapTask" : "ResultTask",
        reason(end),
        taskInfo(end.task(), end.time(), failed, killed),
        metrics(end.usage()));
  }

  private static TaskInfo taskInfo(
      TaskAttempt task, long finishTime, boolean failed, boolean killed) {
    return new TaskInfo(
        task.taskId(),
        task.index(),
        task.attemptNumber(),
        task.partition(),
        task.launchTime(),
        task.executorId(),
        task.host(),
        task.speculative(),
        finishTime,
        failed,
        killed);
  }

  private static StageInfo stageInfo(
      StageAttempt stage,
      @Nullable Long submissionTime,
      @Nullable Long completionTime,
      @Nullable String failure,
      TaskUsage usage) {
    return new StageInfo(
        stage.stageId(),
        stage.attemptNumber(),
        stage.name(),
        stage.numTasks(),
        Option.apply(submissionTime),
        Option.apply(completionTime),
        Option.apply(failure),
        metrics(usage),
        stage.outline().parentIds(),
        stage.outline().datasets().stream()
            .map(
                rdd -> new RDDInfo(rdd.id(), rdd.name(), rdd.numPartitions(), rdd.level(), 0, 0, 0))
            .toList());
  }

  private static TaskMetrics metrics(TaskUsage usage) {
    return new TaskMetrics(
        TimeUnit.NANOSECONDS.toMillis(usage.runNanos()),
        usage.gcMillis(),
        usage.memorySpilledBytes(),
        usage.diskSpilledBytes(),
        new InputMetrics(usage.inputBytes(), usage.inputRecords()),
        new OutputMetrics(usage.outputBytes(), usage.outputRecords()),
        new ShuffleReadMetrics(usage.shuffleReadBytes(), usage.shuffleReadRecords()),
        new ShuffleWriteMetrics(usage.shuffleWriteBytes(), usage.shuffleWriteRecords()));
  }

  private static Properties properties(Map<String, String> values) {
    Properties properties = new Properties();
    properties.putAll(values);
    return properties;
  }

  private static TaskEndReason reason(TaskEnded end) {
    return switch (end.ending()) {
      case SUCCESS -> Success$.MODULE$;
      case EXCEPTION ->
          end.thrown()
              .map(
                  thrown ->
                      new ExceptionFailure(
                          thrown.className(), thrown.message(), thrown.stackTrace()))
              .orElseGet(() -> new ExceptionFailure("", end.reason(), end.reason()));
      case KILLED -> new TaskKilled(end.reason());
      case FETCH_FAILED -> new OtherFailure("FetchFailed(" + end.reason() + ")", false);
      case EXECUTOR_LOST -> new OtherFailure("ExecutorLostFailure(" + end.reason() + ")", true);
    };
  }

  private record OtherFailure(String toErrorString, boolean countTowardsTaskFailures)
      implements TaskFailedReason {
    @Override
    public String toString() {
      return toErrorString;
    }
  }
}
