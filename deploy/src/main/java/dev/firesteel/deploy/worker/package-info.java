/**
 * The Worker, which runs the executors and drivers that the Master assigns as child JVMs. {@link
 * dev.firesteel.deploy.worker.WorkerState} decides, and {@link dev.firesteel.deploy.worker.Worker}
 * gives it a socket, a clock and processes. It may depend on {@code protocol}, {@code daemon},
 * {@code jvm}, and the HTTP packages whose listener it starts.
 */
package dev.firesteel.deploy.worker;
