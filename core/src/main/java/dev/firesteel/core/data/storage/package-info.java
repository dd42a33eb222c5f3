/**
 * Cached partitions, blobs, and the connections that carry bulk data between a driver and its
 * executors. May use {@code task}, {@code serializer}, {@code memory} and the network module.
 */
package dev.firesteel.core.data.storage;
