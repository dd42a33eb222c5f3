package dev.firesteel.core.plan.lineage;

import dev.firesteel.core.data.task.TaskScope;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an {@link Operator} sees while it computes one partition. */
public interface Computation {
  /** The index in the operator's own dataset, which need not be the task's. */
  int partition();

  /** How many inputs the {@link Layout} gave this partition. */
  int inputCount();

  /** Starts computing an input. Opening it again computes it again. */
  <I> Iterator<I> open(int input);

  /**
   * Starts computing an input of any {@link AddressedOperator} of the task. Null if it is none's.
   */
  <I> @Nullable Iterator<I> openAddressed(int datasetId, int partition);

  /** The task's own copy of {@link Part#data()}. */
  <D> List<D> data();

  /** The latest revision among the shuffles that the partition is made from. */
  int revision();

  TaskScope task();

  TaskServices services();

  ReusedRecords reusedRecords();
}
