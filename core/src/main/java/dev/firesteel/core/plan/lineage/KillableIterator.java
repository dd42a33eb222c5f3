package dev.firesteel.core.plan.lineage;

import dev.firesteel.core.data.task.TaskScope;
import java.util.Iterator;

/** Ends a killed task between two records that are already in memory. */
public record KillableIterator<T>(Iterator<T> records, TaskScope task) implements Iterator<T> {
  @Override
  public boolean hasNext() {
    return records.hasNext();
  }

  @Override
  public T next() {
    task.throwIfKilled();
    return records.next();
  }
}
