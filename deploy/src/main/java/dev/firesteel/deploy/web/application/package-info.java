/**
 * An application's site: its pages, {@code /api/v1} and metrics. Depends on {@code status}, {@code
 * daemon} and {@code page}; the driver finds it as a service, and only if pages are asked for.
 */
package dev.firesteel.deploy.web.application;
