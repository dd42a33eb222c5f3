/**
 * An application's web UI, {@code /api/v1} and metrics. Depends on {@code status}, {@code ui} and
 * {@code http}; the driver finds it as a service, and only if the web UI is asked for.
 */
package dev.firesteel.monitoring.application;
