/**
 * Drives the real DAG and task schedulers, with made-up executors and jobs, through seeded faults.
 */
package dev.firesteel.dev.simulation.scheduler;
