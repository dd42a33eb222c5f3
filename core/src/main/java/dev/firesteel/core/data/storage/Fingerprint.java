package dev.firesteel.core.data.storage;

/**
 * What a computed partition held, in three numbers. See {@link Fingerprinter}.
 *
 * @param data a hash of what is surely the records' data, or {@link #UNKNOWN}
 * @param rest a hash of what may be no more than passing state; random if some of it was unreadable
 */
public record Fingerprint(long records, long data, long rest) {
  static final long UNKNOWN = 0;

  public boolean surelyDiffersFrom(Fingerprint other) {
    return records != other.records
        || (data != other.data && data != UNKNOWN && other.data != UNKNOWN);
  }

  public boolean mayDifferFrom(Fingerprint other) {
    return records != other.records || data != other.data || rest != other.rest;
  }
}
