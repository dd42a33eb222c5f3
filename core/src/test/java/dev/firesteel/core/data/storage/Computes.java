package dev.firesteel.core.data.storage;

import java.util.Iterator;
import java.util.function.Supplier;

/** A task's side of the cache, which only computes. */
public record Computes<T>(Supplier<Iterator<T>> records) implements CacheReader<T> {
  @Override
  public Iterator<T> compute() {
    return records.get();
  }

  @Override
  public CacheUpdate.Computed computed(Fingerprint fingerprint) {
    return null;
  }

  @Override
  public void found(Fingerprint fingerprint) {
    // No driver is listening.
  }

  static Fingerprint fingerprintOf(Iterable<?> records) {
    Fingerprinter fingerprinter = new Fingerprinter();
    records.forEach(fingerprinter::add);
    return fingerprinter.finish();
  }
}
