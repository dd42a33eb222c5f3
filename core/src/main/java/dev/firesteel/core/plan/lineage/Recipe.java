package dev.firesteel.core.plan.lineage;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a dataset is computed from its parents. A checkpoint replaces it. */
final class Recipe {
  /** What is done to the inputs. */
  sealed interface Method {}

  record Elementwise(ElementStep step) implements Method {}

  record Partitionwise(Operator<?> operator) implements Method {}

  /** The inputs, one after another. */
  record Concatenated() implements Method {}

  /** Its input, a copy that was taken when faults had brought shuffles up to {@code revision}. */
  record Copied(int revision) implements Method {}

  /** Nothing: only the cache has the records. */
  record Gone(int datasetId) implements Method {}

  record Shuffled(Shuffle shuffle) implements Method {}

  final Method method;

  /** The parents that are computed in the same task: not the one behind a shuffle. */
  final List<Dataset<?>> parents;

  /** Whether its records may hold objects that a reader of the same task refills. */
  final boolean mayReuseRecords;

  private final Layout layout;
  private volatile @Nullable List<Part> parts;

  Recipe(Method method, List<? extends Dataset<?>> parents, Layout layout) {
    this.method = method;
    this.parents = List.copyOf(parents);
    this.layout = layout;
    boolean inputsMay = false;
    for (Dataset<?> parent : parents) {
      inputsMay |= parent.recipe().mayReuseRecords;
    }
    mayReuseRecords =
        method instanceof Partitionwise step
            ? step.operator().mayReuseRecords(inputsMay)
            : inputsMay;
  }

  boolean isAligned() {
    return layout == Layout.ALIGNED;
  }

  /** Works out the partitions on first use, ancestors first. That may list files. */
  List<Part> parts() {
    List<Part> known = parts;
    return known != null ? known : resolveWithAncestors();
  }

  private List<Part> resolveWithAncestors() {
    Deque<Recipe> unresolved = new ArrayDeque<>();
    unresolved.push(this);
    while (!unresolved.isEmpty()) {
      Recipe top = unresolved.getFirst();
      int waiting = unresolved.size();
      for (Dataset<?> parent : top.parents) {
        if (parent.recipe().parts == null) {
          unresolved.push(parent.recipe());
        }
      }
      if (unresolved.size() == waiting) {
        unresolved.pop().resolve();
      }
    }
    return Objects.requireNonNull(parts);
  }

  private synchronized void resolve() {
    if (parts == null) {
      int[] sizes = new int[parents.size()];
      for (int i = 0; i < sizes.length; i++) {
        sizes[i] = parents.get(i).numPartitions();
      }
      parts = layout.parts(sizes);
    }
  }
}
