/**
 * The web UIs of a Master and of a Worker, with their {@code /json}, metrics and logs. They see
 * their daemon only through {@code protocol}, and depend on the monitoring module.
 */
package dev.firesteel.deploy.ui;
