package dev.firesteel.core.lineage;

/** A partition of a persisted dataset. */
public record CachedPartition(int datasetId, int partition) {}
