/**
 * Tells others what the scheduler does: programs' listeners, the status store and the console's
 * progress bar. It may depend on the events of {@code scheduler}.
 */
package dev.firesteel.core.scheduler.events;
