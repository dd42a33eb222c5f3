/**
 * Writes, keeps, serves and fetches map output. May use {@code storage}, {@code tables} and what
 * those use; it knows nothing of stages or lineage.
 */
package dev.firesteel.core.data.shuffle;
