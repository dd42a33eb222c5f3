package dev.firesteel.core.data.storage;

import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A partition's records as they are computed. Their fingerprint is handed over when they end. */
final class FingerprintedRecords implements Iterator<@Nullable Object> {
  private final Iterator<?> records;
  private final Consumer<Fingerprint> atEnd;
  private final Fingerprinter fingerprinter = new Fingerprinter();
  private boolean ended;

  FingerprintedRecords(Iterator<?> records, Consumer<Fingerprint> atEnd) {
    this.records = records;
    this.atEnd = atEnd;
  }

  @Override
  public boolean hasNext() {
    if (!ended && !records.hasNext()) {
      ended = true;
      atEnd.accept(fingerprinter.finish());
    }
    return !ended;
  }

  @Override
  public @Nullable Object next() {
    Object record = records.next();
    fingerprinter.add(record);
    return record;
  }
}
