package dev.firesteel.core.plan.lineage;

import java.util.List;

/** Merges a job's results, on the thread that runs the job. */
public interface ResultFold<T, R> {
  /** Takes the records of the partition at {@code index} in {@link Job#partitions()}, once. */
  void add(int index, List<T> records) throws Exception;

  R finish() throws Exception;

  /** Whether results have to come by rising index. If not, they come as they arrive. */
  default boolean needsOrder() {
    return true;
  }
}
