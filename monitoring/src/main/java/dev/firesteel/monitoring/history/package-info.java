/**
 * The history server: the web UI of applications, read from their event logs. Depends on all the
 * other packages of this module.
 */
package dev.firesteel.monitoring.history;
