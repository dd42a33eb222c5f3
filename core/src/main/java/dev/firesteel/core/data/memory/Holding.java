package dev.firesteel.core.data.memory;

/** Memory that finished data occupies until it is released or evicted. */
public final class Holding {
  static final int NO_RDD = -1;

  enum State {
    HELD,
    EVICTING,
    GONE
  }

  final long bytes;
  final int rddId;
  final Runnable evict;

  // Guarded by the ledger.
  State state = State.HELD;
  int pins = 1;

  private final Ledger ledger;

  Holding(Ledger ledger, long bytes, int rddId, Runnable evict) {
    this.ledger = ledger;
    this.bytes = bytes;
    this.rddId = rddId;
    this.evict = evict;
  }

  boolean isCache() {
    return rddId != NO_RDD;
  }

  /**
   * Keeps a cached partition from eviction, since its reader would keep it alive anyway, and makes
   * it the most recently used.
   */
  public void pin() {
    ledger.pin(this);
  }

  public void unpin() {
    ledger.unpin(this);
  }

  public void release() {
    ledger.release(this);
  }
}
