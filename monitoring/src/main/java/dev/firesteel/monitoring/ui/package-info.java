/**
 * What every web UI is made of: pages as plain values, the templates that turn them into escaped
 * HTML, and the JSON and Prometheus forms. Knows nothing of clusters or jobs; depends on {@code
 * http} and {@code status}.
 */
package dev.firesteel.monitoring.ui;
