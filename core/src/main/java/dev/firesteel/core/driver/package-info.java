/**
 * The driver behind a {@code SparkContext}: it assembles the services, and runs each job on the
 * thread that asked for it. The top of core; nothing in the engine depends on it.
 */
package dev.firesteel.core.driver;
