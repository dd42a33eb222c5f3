package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.Reservation;
import dev.firesteel.core.data.task.TaskScope;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * An operator that takes pairs from its inputs, its sides, and then gives results, within the
 * memory budget. Another consumer of the task may make it spill, even between two results. Whether
 * and when it spills changes neither the results nor their order.
 */
abstract class SpillingOperator<T> implements Iterator<T> {
  /** Keeps the number of rows well within what an array can index. */
  private static final long MOST_BYTES = 8L << 30;

  final Workspace workspace;
  private final TaskScope task;
  private final Reservation reservation;
  private long grantedBytes = Workspace.TRIFLE_BYTES;
  private int given;
  private boolean released;

  /** Set while the operator is half updated: a user's function can ask for memory too. */
  private boolean busy;

  SpillingOperator(Workspace workspace) {
    this.workspace = workspace;
    this.task = workspace.task();
    this.reservation = workspace.reserve();
    reservation.onPressure(this::yieldMemory);
  }

  abstract void put(int side, @Nullable Object key, @Nullable Object value);

  /** The estimated memory that {@link #spill} could free. Cheap enough to ask after every pair. */
  abstract long bytes();

  /** Moves at least half of {@link #bytes} to disk. */
  abstract void spill();

  /** Ends the input, and returns the results that have not been given yet. */
  abstract Iterator<T> results();

  /** Lets go of what is in memory. */
  abstract void clear();

  /** Takes in all of one side. */
  void consume(int side, Iterator<? extends Tuple2<?, ?>> pairs) {
    while (pairs.hasNext()) {
      Tuple2<?, ?> pair = pairs.next();
      add(side, pair._1(), pair._2());
    }
  }

  final void add(int side, @Nullable Object key, @Nullable Object value) {
    task.throwIfKilled();
    busy = true;
    put(side, key, value);
    long bytes = bytes();
    if (bytes > grantedBytes) {
      long wanted = Workspace.withHeadroom(bytes);
      if ((wanted <= MOST_BYTES && reservation.tryGrowTo(wanted)) || tryStopGrowing()) {
        grantedBytes = wanted;
      } else {
        spillAndShrink();
      }
    }
    busy = false;
  }

  /** Asked when memory is refused. An operator that agrees keeps what it has, and its headroom. */
  boolean tryStopGrowing() {
    return false;
  }

  private void yieldMemory() {
    if (!busy && bytes() > Workspace.TRIFLE_BYTES) {
      spillAndShrink();
    }
  }

  final void spillAndShrink() {
    long before = bytes();
    spill();
    task.counters().memorySpilledBytes += before - bytes();
    shrink();
  }

  private void shrink() {
    reservation.shrinkTo(bytes());
    grantedBytes = Math.max(Workspace.TRIFLE_BYTES, reservation.size());
  }

  /** A merge needs little, and cannot do with less, so it goes ahead even if this is refused. */
  final long reserveForMerge() {
    long bytes = workspace.assuredBytes() / 2;
    reservation.tryGrowTo(bytes);
    return bytes;
  }

  @Override
  public final boolean hasNext() {
    busy = true;
    boolean hasNext = results().hasNext();
    busy = false;
    if (!hasNext) {
      release();
    }
    return hasNext;
  }

  @Override
  public final T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    task.throwIfKilled();
    busy = true;
    T result = results().next();
    busy = false;
    if (++given % 64 == 0) {
      long bytes = bytes();
      if (bytes > 0 && bytes < reservation.size() / 4 * 3) {
        shrink();
      }
    }
    return result;
  }

  /** Lets go of all memory. There are no more results afterwards. */
  final void release() {
    if (!released) {
      released = true;
      clear();
      reservation.close();
    }
  }
}
