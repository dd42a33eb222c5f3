package dev.firesteel.core.data.memory;

import org.jspecify.annotations.Nullable;

/** One consumer's part of the budget. One thread at a time grows it; any thread may close it. */
public final class Reservation implements AutoCloseable {
  final TaskAccount account;
  final Purpose purpose;
  final int rddId;

  /** Set before it first grows. */
  boolean evictsItsOwnRdd;

  // Written only under the ledger's lock.
  volatile long size;
  boolean closed;

  private final Ledger ledger;
  private volatile @Nullable Runnable spill;
  private volatile @Nullable Thread user;
  private boolean busy;

  Reservation(Ledger ledger, TaskAccount account, Purpose purpose, int rddId) {
    this.ledger = ledger;
    this.account = account;
    this.purpose = purpose;
    this.rddId = rddId;
  }

  SparePages sparePages() {
    return ledger.sparePages;
  }

  public long size() {
    return size;
  }

  /**
   * Makes the reservation at least this large, evicting finished shuffle output and then cache. It
   * waits for evictions, but never for another task.
   *
   * @return false if there is no room, so that the caller should spill
   * @throws java.io.UncheckedIOException if what had to be evicted could not be written
   */
  public boolean tryGrowTo(long bytes) {
    if (bytes <= size) {
      return true;
    }
    user = Thread.currentThread();
    boolean wasBusy = busy;
    busy = true;
    try {
      return ledger.grow(this, bytes) || growAtCostOfSiblings(bytes);
    } finally {
      busy = wasBusy;
    }
  }

  private boolean growAtCostOfSiblings(long bytes) {
    for (Reservation sibling : account.reservations()) {
      if (sibling.size > bytes && sibling.trySpill() && ledger.grow(this, bytes)) {
        return true;
      }
    }
    return false;
  }

  private boolean trySpill() {
    Runnable action = spill;
    // A task may feed one operator from a second thread, whose state is not ours to touch.
    if (action == null || user != Thread.currentThread() || busy) {
      return false;
    }
    busy = true;
    try {
      action.run();
    } finally {
      busy = false;
    }
    return true;
  }

  public void shrinkTo(long bytes) {
    if (bytes < size) {
      ledger.shrink(this, bytes);
    }
  }

  /**
   * Lets a smaller consumer of the same task make this one spill. The action runs inside that
   * consumer's {@link #tryGrowTo}, on the thread that last grew this reservation, and should end
   * with {@link #shrinkTo}.
   */
  public void onPressure(Runnable spill) {
    this.spill = spill;
  }

  /**
   * Closes this reservation, but keeps its bytes for something finished that outlives the task. A
   * cached partition starts pinned, so that its owner can publish it first.
   *
   * @param evict frees the memory. It may run on any thread, even before this method returns; if it
   *     throws, the memory counts as still held
   */
  public Holding handOver(Runnable evict) {
    Holding holding = ledger.handOver(this, evict);
    close();
    return holding;
  }

  @Override
  public void close() {
    spill = null;
    ledger.close(this);
    account.forget(this);
  }
}
