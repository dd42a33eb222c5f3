package org.apache.spark.scheduler;

import scala.Option;

/** The context has started. */
public record SparkListenerApplicationStart(String appName, Option<String> appId, long time)
    implements SparkListenerEvent {}
