package dev.firesteel.core.scheduler;

/** How many of a dataset's partitions are cached, and the bytes of all their copies. */
public record CacheTotals(int partitions, long memoryBytes, long diskBytes) {}
