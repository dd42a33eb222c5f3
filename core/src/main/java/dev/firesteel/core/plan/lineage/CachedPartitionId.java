package dev.firesteel.core.plan.lineage;

/** A partition of a persisted dataset. */
public record CachedPartitionId(int datasetId, int partition) {
  // A record's generated equals and hashCode take tens of milliseconds to link at first use.
  @Override
  public boolean equals(Object other) {
    return other instanceof CachedPartitionId that
        && datasetId == that.datasetId
        && partition == that.partition;
  }

  @Override
  public int hashCode() {
    return datasetId * 65_599 + partition;
  }
}
