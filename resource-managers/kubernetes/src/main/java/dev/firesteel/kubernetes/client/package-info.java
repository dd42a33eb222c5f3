/** Talks to the API server, for a driver and for spark-submit. */
package dev.firesteel.kubernetes.client;
