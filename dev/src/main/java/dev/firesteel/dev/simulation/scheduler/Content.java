package dev.firesteel.dev.simulation.scheduler;

import java.util.Map;

/**
 * Stands in for the records that a task made. {@code sources} says which version of each shuffle
 * and cached partition they came from, however far back.
 */
record Content(long digest, Map<String, Long> sources) {

  /**
   * Adds {@code more} to {@code sources}, which must not name another version of the same thing.
   */
  static void requireSameVersions(Map<String, Long> sources, Map<String, Long> more, String where) {
    more.forEach(
        (source, version) -> {
          Long other = sources.putIfAbsent(source, version);
          if (other != null && !other.equals(version)) {
            throw new AssertionError(where + " mixes two versions of " + source);
          }
        });
  }

  /** Whether the two could belong to one result. */
  static boolean agree(Map<String, Long> sources, Map<String, Long> more) {
    return more.entrySet().stream()
        .allMatch(
            source ->
                sources.getOrDefault(source.getKey(), source.getValue()).equals(source.getValue()));
  }
}
