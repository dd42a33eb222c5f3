package dev.firesteel.core.executor;

import dev.firesteel.core.data.storage.CacheRead;
import dev.firesteel.core.data.storage.CachedBlockId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The cached partitions that were read: each once, or twice if it came with other records. */
final class CacheReads {
  private final Map<CachedBlockId, CacheRead> first = new LinkedHashMap<>(0);
  private final Map<CachedBlockId, CacheRead> differing = new LinkedHashMap<>(0);

  synchronized void add(CacheRead read) {
    CacheRead earlier = first.putIfAbsent(read.block(), read);
    if (earlier != null && earlier.fingerprint().surelyDiffersFrom(read.fingerprint())) {
      differing.put(read.block(), read);
    }
  }

  synchronized List<CacheRead> all() {
    if (first.isEmpty()) {
      return List.of();
    }
    List<CacheRead> all = new ArrayList<>(first.values());
    all.addAll(differing.values());
    return all;
  }
}
