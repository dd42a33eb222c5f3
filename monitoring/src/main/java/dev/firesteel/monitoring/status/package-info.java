/**
 * What an application has done lately, beyond core's counts: tasks, failures, cached blocks and its
 * environment. It has no threads or locks of its own, and depends only on core.
 */
package dev.firesteel.monitoring.status;
