package org.apache.spark.scheduler;

import java.util.Properties;

/** A stage's tasks are ready to run. */
public record SparkListenerStageSubmitted(StageInfo stageInfo, Properties properties)
    implements SparkListenerEvent {}
