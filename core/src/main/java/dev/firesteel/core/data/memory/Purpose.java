package dev.firesteel.core.data.memory;

/** What a reservation is for, which decides what it may evict. */
enum Purpose {
  WORK,
  OUTPUT,
  CACHE,
  BLOB;

  boolean countsInTaskShare() {
    return this == WORK || this == OUTPUT;
  }

  /** Bytes that would themselves be evicted first are not worth a cached partition. */
  boolean mayEvictCache() {
    return this == WORK || this == CACHE;
  }
}
