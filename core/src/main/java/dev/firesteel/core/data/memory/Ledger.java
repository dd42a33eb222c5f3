package dev.firesteel.core.data.memory;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts who has how much of the budget, and decides what to grant and what to evict. Evictions run
 * on the asking thread, outside the lock.
 *
 * <p>A task's working memory is limited to an equal share of what the protected cache leaves. No
 * task waits for another: instead, each is always granted a small floor, even when the rest is
 * taken. The floors add up to an eighth of the budget, which is the most that it can be overdrawn.
 */
final class Ledger {
  final long floor;
  final SparePages sparePages = new SparePages();

  private final long budget;
  private final long protectedCache;

  // Both are in the order of eviction.
  private final Set<Holding> finishedOutput = new LinkedHashSet<>();
  private final Set<Holding> cache = new LinkedHashSet<>();

  private final Map<Integer, Long> cacheBytesOfRdd = new HashMap<>();
  private long outputBytes;
  private long cacheBytes;
  private long evictingBytes;
  private long reservedBytes;
  private int workingTasks;

  Ledger(long budget, long protectedCache, int taskSlots) {
    this.budget = budget;
    this.protectedCache = protectedCache;
    this.floor = budget / 8 / taskSlots;
  }

  synchronized long used() {
    return reservedBytes + outputBytes + cacheBytes + evictingBytes;
  }

  boolean grow(Reservation reservation, long bytes) {
    while (true) {
      Holding victim;
      synchronized (this) {
        long more = bytes - reservation.size;
        boolean withinFloor =
            reservation.purpose == Purpose.WORK && more <= floor - reservation.account.workBytes;
        if (reservation.closed || !(withinFloor || isEntitled(reservation, more))) {
          return false;
        }
        long lacking = used() + more - budget;
        victim = lacking > evictingBytes ? chooseVictim(reservation) : null;
        if (victim == null) {
          if (lacking > 0 && evictingBytes > 0 && awaitEviction()) {
            continue;
          }
          if (lacking > 0 && !withinFloor) {
            return false;
          }
          resize(reservation, bytes);
          return true;
        }
        unlist(victim);
        victim.state = Holding.State.EVICTING;
        evictingBytes += victim.bytes;
      }
      evict(victim);
    }
  }

  private boolean isEntitled(Reservation reservation, long more) {
    long spared =
        switch (reservation.purpose) {
          case WORK -> Math.min(cacheBytes, protectedCache);
          case CACHE ->
              reservation.evictsItsOwnRdd ? 0 : cacheBytesOfRdd.getOrDefault(reservation.rddId, 0L);
          case OUTPUT, BLOB -> cacheBytes;
        };
    if (more > budget - spared - reservedBytes) {
      return false;
    }
    long working = reservation.account.shareBytes;
    int sharers = working == 0 ? workingTasks + 1 : workingTasks;
    return !reservation.purpose.countsInTaskShare()
        || working + more <= (budget - spared) / sharers;
  }

  private @Nullable Holding chooseVictim(Reservation reservation) {
    if (!finishedOutput.isEmpty()) {
      return finishedOutput.iterator().next();
    }
    if (reservation.purpose.mayEvictCache()) {
      for (Holding holding : cache) {
        if (holding.pins == 0
            && (reservation.evictsItsOwnRdd || holding.rddId != reservation.rddId)) {
          return holding;
        }
      }
    }
    return null;
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  private boolean awaitEviction() {
    try {
      wait();
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void evict(Holding victim) {
    boolean freed = false;
    try {
      victim.evict.run();
      freed = true;
    } finally {
      endEviction(victim, freed);
    }
  }

  private synchronized void endEviction(Holding victim, boolean freed) {
    evictingBytes -= victim.bytes;
    if (freed || victim.state == Holding.State.GONE) {
      victim.state = Holding.State.GONE;
    } else {
      victim.state = Holding.State.HELD;
      list(victim);
    }
    notifyAll();
  }

  synchronized void shrink(Reservation reservation, long bytes) {
    resize(reservation, Math.min(reservation.size, Math.max(0, bytes)));
  }

  synchronized void close(Reservation reservation) {
    resize(reservation, 0);
    reservation.closed = true;
  }

  synchronized Holding handOver(Reservation reservation, Runnable evict) {
    Holding holding = new Holding(this, reservation.size, reservation.rddId, evict);
    close(reservation);
    list(holding);
    return holding;
  }

  synchronized void pin(Holding holding) {
    holding.pins++;
    if (cache.remove(holding)) {
      cache.add(holding);
    }
  }

  synchronized void unpin(Holding holding) {
    holding.pins--;
  }

  synchronized void release(Holding holding) {
    if (holding.state == Holding.State.HELD) {
      unlist(holding);
    }
    holding.state = Holding.State.GONE;
  }

  private void resize(Reservation reservation, long bytes) {
    long change = bytes - reservation.size;
    reservation.size = bytes;
    reservedBytes += change;
    if (reservation.purpose.countsInTaskShare()) {
      TaskAccount account = reservation.account;
      workingTasks -= Long.signum(account.shareBytes);
      account.shareBytes += change;
      workingTasks += Long.signum(account.shareBytes);
    }
    if (reservation.purpose == Purpose.WORK) {
      reservation.account.workBytes += change;
    }
  }

  private void list(Holding holding) {
    (holding.isCache() ? cache : finishedOutput).add(holding);
    count(holding, holding.bytes);
  }

  private void unlist(Holding holding) {
    (holding.isCache() ? cache : finishedOutput).remove(holding);
    count(holding, -holding.bytes);
  }

  private void count(Holding holding, long change) {
    if (!holding.isCache()) {
      outputBytes += change;
      return;
    }
    cacheBytes += change;
    long ofRdd = cacheBytesOfRdd.getOrDefault(holding.rddId, 0L) + change;
    if (ofRdd == 0) {
      cacheBytesOfRdd.remove(holding.rddId);
    } else {
      cacheBytesOfRdd.put(holding.rddId, ofRdd);
    }
  }
}
