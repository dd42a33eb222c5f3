/**
 * Writes, keeps, serves, moves and fetches map output. May use {@code storage}, {@code tables},
 * {@code io} and what those use; it knows nothing of stages or lineage.
 */
package dev.firesteel.core.data.shuffle;
