package org.apache.spark.scheduler;

import org.apache.spark.executor.TaskMetrics;
import scala.Option;

/**
 * One attempt at a stage. Its times hold a {@link Long}, and its metrics add up the tasks that have
 * succeeded.
 */
public record StageInfo(
    int stageId,
    int attemptNumber,
    String name,
    int numTasks,
    Option<Object> submissionTime,
    Option<Object> completionTime,
    Option<String> failureReason,
    TaskMetrics taskMetrics) {}
