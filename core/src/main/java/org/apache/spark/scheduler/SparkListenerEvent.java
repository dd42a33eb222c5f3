package org.apache.spark.scheduler;

/** Anything that a listener can hear. */
public interface SparkListenerEvent {
  /** Scala calls this when it constructs an event of a program's own. */
  static void $init$(SparkListenerEvent event) {}
}
