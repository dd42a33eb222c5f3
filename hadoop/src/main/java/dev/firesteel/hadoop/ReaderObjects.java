package dev.firesteel.hadoop;

import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.plan.lineage.ReusedRecords;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The keys or the values of one reader, which may refill them for its next record. A simple
 * Writable is copied at once. Anything else is lent, and copied only where the engine keeps it.
 *
 * <p>Reuse shows only when it is too late. So Writables and Avro's wrappers, which readers reuse by
 * custom, count as reused until they prove fresh. Other objects count as fresh, and if one that was
 * kept as it was is then overwritten, the task fails.
 */
final class ReaderObjects<T> implements ReusedRecords.Lender {
  /** A reader may take turns with a few objects, or reuse only what is inside them. */
  private static final int WATCHED_RECORDS = 4;

  private final ObjectGraphs graphs = new ObjectGraphs();
  private final boolean mayRefill;
  private final boolean areKept;
  private final List<Object> watched = new ArrayList<>();
  private int leftToWatch = WATCHED_RECORDS;
  private long fingerprint;
  private @Nullable Object lent;
  private boolean seenReused;
  private boolean seenFresh;
  private boolean keptAsItWas;

  /**
   * @param mayRefill false if the reader is given a new object for each record
   */
  ReaderObjects(boolean mayRefill, ReusedRecords task) {
    this.mayRefill = mayRefill;
    areKept = task.areKept();
  }

  /** Comes before each move of the reader. */
  void beforeMove() {
    fingerprint = fingerprintOfWatched();
  }

  /** Comes after each move to a record. Returns what the program gets. */
  @SuppressWarnings("unchecked") // A copy has its original's class.
  T afterMove(T produced) {
    judgeWatched(produced);
    Object previous = lent;
    lent = null;
    if (produced == null || graphs.isConstant(produced)) {
      return produced;
    }
    Object copy = mayRefill ? GraphCopy.ofSimpleWritable(produced, graphs) : null;
    if (copy != null) {
      return (T) copy;
    }
    if (areKept) {
      lent = produced;
      seenReused |= produced == previous;
      if (!isWatched(produced) && (seenReused ? keptAsItWas : leftToWatch-- > 0)) {
        if (watched.size() == WATCHED_RECORDS) {
          watched.remove(watched.size() - 1);
        }
        watched.add(produced);
      }
    }
    return produced;
  }

  /** A reader may clear its objects when it finds no more records. */
  void afterLastMove() {
    judgeWatched(null);
  }

  @Override
  @SuppressWarnings("unchecked") // A copy has its original's class.
  public <R> R keepable(R record) {
    Object root = lent;
    if (root == null || holdsOnlyConstants(record)) {
      return record;
    }
    boolean countsAsReused = seenReused || (mayRefill && !seenFresh && isReusedByCustom(root));
    if (!countsAsReused && watched.isEmpty()) {
      keptAsItWas = true;
      return record;
    }
    Set<Object> lentObjects = graphs.reachableFrom(root);
    Set<Object> leading = graphs.leadingTo(lentObjects, record);
    if (leading.isEmpty()) {
      return record;
    }
    if (countsAsReused) {
      try {
        GraphCopy copy =
            new GraphCopy(graphs, part -> lentObjects.contains(part) || leading.contains(part));
        return (R) Objects.requireNonNull(copy.of(record));
      } catch (GraphCopy.Impossible e) {
        if (seenReused) {
          throw refusal(root, "the record holds a " + e.getMessage() + ", which cannot be copied");
        }
      }
    }
    keptAsItWas = true;
    return record;
  }

  private void judgeWatched(@Nullable Object produced) {
    if (watched.isEmpty()) {
      return;
    }
    boolean changed = fingerprintOfWatched() != fingerprint;
    boolean again = isWatched(produced);
    if (keptAsItWas && (changed || (again && hasOpaquePart(Objects.requireNonNull(produced))))) {
      throw refusal(watched.get(0), "it has overwritten one that was kept");
    }
    seenReused |= changed || again;
    seenFresh = !seenReused;
    if (seenReused ? !keptAsItWas : leftToWatch <= 0) {
      watched.clear();
    }
  }

  private long fingerprintOfWatched() {
    long sum = 0;
    for (Object object : watched) {
      sum += graphs.fingerprint(object);
    }
    return sum;
  }

  private boolean isWatched(@Nullable Object object) {
    for (Object known : watched) {
      if (known == object) {
        return true;
      }
    }
    return false;
  }

  private boolean hasOpaquePart(Object root) {
    return graphs.reachableFrom(root).stream().anyMatch(part -> graphs.shapeOf(part).isOpaque());
  }

  private boolean holdsOnlyConstants(@Nullable Object record) {
    return record instanceof Tuple2<?, ?> pair
        ? holdsOnlyConstants(pair._1()) && holdsOnlyConstants(pair._2())
        : graphs.isConstant(record);
  }

  private static boolean isReusedByCustom(Object object) {
    return object instanceof Writable
        || Shape.extendsNamed(object.getClass(), "org.apache.avro.mapred.AvroWrapper");
  }

  private static PermanentFailure refusal(Object reused, String reason) {
    return new PermanentFailure(
        "The InputFormat reuses one "
            + reused.getClass().getTypeName()
            + " for its records, and "
            + reason
            + ". Map each record to objects of your own before you cache, combine or sort it.");
  }
}
