/**
 * A driver's side of the standalone cluster. {@link dev.firesteel.deploy.client.ApplicationState}
 * decides, and {@link dev.firesteel.deploy.client.StandaloneSchedulerBackend} joins it to the
 * scheduler. It may depend on {@code protocol}, {@code daemon} and {@code jvm}.
 */
package dev.firesteel.deploy.client;
