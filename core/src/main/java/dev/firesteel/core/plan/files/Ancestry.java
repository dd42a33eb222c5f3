package dev.firesteel.core.plan.files;

import dev.firesteel.core.plan.lineage.Dataset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Walks a lineage of any depth. */
final class Ancestry {
  private Ancestry() {}

  /** The dataset and all that it is computed from, also across shuffles, each once. */
  static List<Dataset<?>> of(Dataset<?> dataset) {
    List<Dataset<?>> found = new ArrayList<>(List.of(dataset));
    Set<Dataset<?>> seen = new HashSet<>(found);
    for (int next = 0; next < found.size(); next++) {
      for (Dataset<?> parent : found.get(next).parents()) {
        if (seen.add(parent)) {
          found.add(parent);
        }
      }
    }
    return found;
  }
}
