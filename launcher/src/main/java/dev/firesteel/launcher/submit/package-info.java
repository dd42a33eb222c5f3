/**
 * spark-submit: from a command line to settings, a driver's JVM and a running program. May use the
 * other launcher packages, deploy and core.
 */
package dev.firesteel.launcher.submit;
