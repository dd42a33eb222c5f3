package dev.firesteel.core.plan.lineage;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * The readers of one task that may refill a record's objects for their next record. Code that keeps
 * records reads them through {@link Dataset#keepable}. Code that serializes each at once need not.
 */
public final class ReusedRecords {
  /** A reader, while it is open. */
  public interface Lender {
    /**
     * Returns the record, or a copy that shares nothing with the reader. If there can be no such
     * copy, the task fails before the record is overwritten unnoticed.
     */
    <T> T keepable(T record);
  }

  private final List<Lender> lenders = new ArrayList<>();
  private boolean kept;

  ReusedRecords() {}

  /** Whether a step of the task keeps records. That is known before the readers under it open. */
  public boolean areKept() {
    return kept;
  }

  public void add(Lender lender) {
    lenders.add(lender);
  }

  public void remove(Lender lender) {
    lenders.remove(lender);
  }

  /** The step in front of the code that keeps records. */
  record Guard<T>() implements Operator<T> {
    @Override
    public Iterator<T> compute(Computation computation) {
      ReusedRecords reused = computation.reusedRecords();
      reused.kept = true;
      Iterator<T> records = computation.open(0);
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return records.hasNext();
        }

        @Override
        public T next() {
          T record = records.next();
          for (Lender lender : reused.lenders) {
            record = lender.keepable(record);
          }
          return record;
        }
      };
    }

    @Override
    public boolean mayReuseRecords(boolean inputsMay) {
      return false;
    }
  }
}
