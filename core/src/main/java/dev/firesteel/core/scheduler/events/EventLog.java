package dev.firesteel.core.scheduler.events;

/**
 * The writer of the event log. Found by {@link java.util.ServiceLoader} if spark.eventLog.enabled
 * is set.
 */
public interface EventLog extends DriverService {}
