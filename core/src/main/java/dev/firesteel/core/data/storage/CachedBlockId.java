package dev.firesteel.core.data.storage;

/** One cached partition. The revision tells apart copies that were made from different input. */
public record CachedBlockId(int rddId, int partition, int revision) {
  // A record's generated equals and hashCode take tens of milliseconds to link at first use.
  @Override
  public boolean equals(Object other) {
    return other instanceof CachedBlockId id
        && rddId == id.rddId
        && partition == id.partition
        && revision == id.revision;
  }

  @Override
  public int hashCode() {
    return (rddId * 31 + revision) * 65_599 + partition;
  }

  @Override
  public String toString() {
    return "partition " + partition + " of RDD " + rddId;
  }
}
