/**
 * Joins the scheduler to executors: its thread, the local and coarse-grained backends, an
 * executor's main class, and the {@link ClusterManager} interface through which other modules add
 * places to run. May use everything in core but {@code driver}.
 */
package dev.firesteel.core.cluster;
