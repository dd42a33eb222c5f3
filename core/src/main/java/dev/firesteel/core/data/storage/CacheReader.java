package dev.firesteel.core.data.storage;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A task's side of reading one persisted partition. */
public interface CacheReader<T extends @Nullable Object> {
  /** Computes the partition, since no cache has it. */
  Iterator<T> compute();

  /** The computed records have ended. Returns what the driver is to hear, if anything. */
  CacheUpdate.@Nullable Computed computed(Fingerprint fingerprint);

  /** The records come from a cache. */
  void found(Fingerprint fingerprint);
}
