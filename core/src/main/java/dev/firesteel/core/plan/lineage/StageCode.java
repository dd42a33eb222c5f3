package dev.firesteel.core.plan.lineage;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** All the code of a stage, as a flat list. It reaches each executor once. */
public final class StageCode implements Serializable {
  private static final long serialVersionUID = 1L;

  private final List<Step> steps;
  private final @Nullable Partitioner partitioner;

  StageCode(List<Step> steps, @Nullable Partitioner partitioner) {
    // Inputs are written before the steps that read them. A subclass of RDD refers to its parent,
    // and a long chain of them would otherwise be serialized by recursion.
    List<Step> reversed = new ArrayList<>(steps);
    Collections.reverse(reversed);
    this.steps = List.copyOf(reversed);
    this.partitioner = partitioner;
  }

  private StageCode(StageCode original, @Nullable Partitioner partitioner) {
    this.steps = original.steps;
    this.partitioner = partitioner;
  }

  StageCode withPartitioner(@Nullable Partitioner other) {
    return new StageCode(this, other);
  }

  /** How a map stage deals out its pairs; null for a result stage. */
  public @Nullable Partitioner partitioner() {
    return partitioner;
  }

  Step step(int index) {
    return steps.get(steps.size() - 1 - index);
  }
}
