package dev.firesteel.core.keyed;

import dev.firesteel.core.memory.Reservation;
import dev.firesteel.core.task.TaskScope;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Runs an operator within the memory budget. Input goes into a buffer, which is spilled as sorted
 * runs whenever it may not grow. Results come from the buffer if it never spilled, and else from
 * merging the runs. Another consumer of the task may force a spill, even between two results.
 */
final class SpillingOperator<T, B extends Buffer<T>> implements Iterator<T> {
  /** Keeps the number of rows well within what an array can index. */
  private static final long MOST_BUFFER_BYTES = 8L << 30;

  private final Workspace workspace;
  private final TaskScope task;
  private final Plan<T, B> plan;
  private final Reservation reservation;
  private final List<Runs> runs = new ArrayList<>();

  private B buffer;
  private @Nullable Iterator<T> merged;
  private long grantedBytes = Workspace.TRIFLE_BYTES;
  private int given;
  private boolean released;

  /** Set while the buffer is half updated: a user's function can ask for memory too. */
  private boolean busy;

  /** What differs between operators. */
  interface Plan<T, B extends Buffer<T>> {
    default int sides() {
      return 1;
    }

    /** The order of runs, or null if that is by fingerprint. */
    default @Nullable SortOrder order() {
      return null;
    }

    B newBuffer();

    Iterator<T> results(List<Merge> sides);
  }

  SpillingOperator(Workspace workspace, Plan<T, B> plan) {
    this.workspace = workspace;
    this.task = workspace.task();
    this.plan = plan;
    this.buffer = plan.newBuffer();
    this.reservation = workspace.reserve();
    reservation.onPressure(this::yieldMemory);
  }

  /** Takes in all of one side. */
  void consume(int side, Iterator<? extends Tuple2<?, ?>> pairs) {
    while (pairs.hasNext()) {
      add(side, pairs.next());
    }
  }

  void add(int side, Tuple2<?, ?> pair) {
    task.throwIfKilled();
    busy = true;
    buffer.add(side, pair._1(), pair._2());
    long bytes = buffer.bytes();
    if (bytes > grantedBytes) {
      growOrSpill(Workspace.withHeadroom(bytes));
    }
    busy = false;
  }

  /** Each spill replaces the buffer. */
  B buffer() {
    return buffer;
  }

  boolean hasSpilled() {
    return !runs.isEmpty();
  }

  private void growOrSpill(long bytes) {
    if (bytes <= MOST_BUFFER_BYTES && reservation.tryGrowTo(bytes)) {
      grantedBytes = bytes;
    } else {
      spill();
    }
  }

  private void yieldMemory() {
    if (!busy && merged == null) {
      spill();
    }
  }

  private void spill() {
    task.counters().memorySpilledBytes += buffer.bytes();
    List<RecordFile> files = new ArrayList<>();
    for (int side = 0; side < plan.sides(); side++) {
      files.add(new RecordFile(workspace));
    }
    buffer.spillTo(files);
    buffer = plan.newBuffer();
    for (int side = 0; side < plan.sides(); side++) {
      if (side == runs.size()) {
        runs.add(new Runs(workspace, plan.order()));
      }
      runs.get(side).add(files.get(side));
    }
    reservation.shrinkTo(0);
    grantedBytes = Workspace.TRIFLE_BYTES;
  }

  @Override
  public boolean hasNext() {
    if (results().hasNext()) {
      return true;
    }
    release();
    return false;
  }

  @Override
  public T next() {
    Iterator<T> source = results();
    if (!source.hasNext()) {
      throw new NoSuchElementException();
    }
    task.throwIfKilled();
    busy = true;
    T result = source.next();
    busy = false;
    if (merged == null && ++given % 64 == 0 && buffer.bytes() < reservation.size() / 4 * 3) {
      reservation.shrinkTo(buffer.bytes());
    }
    return result;
  }

  private Iterator<T> results() {
    if (runs.isEmpty()) {
      return buffer;
    }
    if (merged == null) {
      merged = mergeRuns();
    }
    return merged;
  }

  private Iterator<T> mergeRuns() {
    busy = true;
    spill();
    // A merge needs little, and cannot do with less, so it goes ahead even if this is refused.
    long allowedBytes = workspace.assuredBytes() / 2;
    reservation.tryGrowTo(allowedBytes);
    List<Merge> sides = new ArrayList<>();
    for (Runs side : runs) {
      sides.add(side.merge(allowedBytes / runs.size()));
    }
    return plan.results(sides);
  }

  /** Lets go of all memory. There are no more results afterwards. */
  void release() {
    if (!released) {
      released = true;
      buffer = plan.newBuffer();
      reservation.close();
    }
  }
}
