/**
 * What an application has done lately, folded from the scheduler's events and bounded by {@code
 * spark.ui.retained*}. It has no threads or locks of its own, and depends only on core's events.
 */
package dev.firesteel.monitoring.status;
