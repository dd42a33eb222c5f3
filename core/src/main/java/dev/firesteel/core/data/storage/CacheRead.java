package dev.firesteel.core.data.storage;

/** A cached partition, with the records that it had when a task read it. */
public record CacheRead(CachedBlockId block, Fingerprint fingerprint) {}
