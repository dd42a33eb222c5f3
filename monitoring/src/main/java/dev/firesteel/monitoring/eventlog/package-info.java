/** Writes and reads event logs in Spark's format. Depends on core and {@code status}. */
package dev.firesteel.monitoring.eventlog;
