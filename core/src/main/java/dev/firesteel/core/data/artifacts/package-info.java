/**
 * The jars and files that an application ships to its executors, and the class loader of those
 * jars. They travel as blobs. May depend on {@code storage} and the packages below it.
 */
package dev.firesteel.core.data.artifacts;
