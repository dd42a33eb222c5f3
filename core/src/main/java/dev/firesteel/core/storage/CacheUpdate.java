package dev.firesteel.core.storage;

/** News for the driver: a block was stored, or it was evicted for good. */
public record CacheUpdate(CachedBlockId block, boolean present, long records, long bytes) {}
