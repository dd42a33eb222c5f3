/**
 * Writes an application's event log in the form that Spark's History Server reads. Depends on core
 * alone.
 */
package dev.firesteel.monitoring.eventlog;
