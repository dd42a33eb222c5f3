/**
 * Decides which stages and tasks run, and where. Everything here is a state machine: an event and
 * the time go in, commands come out. It sees only ids and bytes, and owns no thread, socket, clock
 * or random source, so a simulation can drive it.
 */
package dev.firesteel.core.scheduler;
