package dev.firesteel.core.lineage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a stage draws on: the shuffles at its edge, and the persisted datasets inside it. */
public record StageInputs(List<Shuffle> shuffles, List<Integer> persistedIds) {
  public static StageInputs of(Dataset<?> last) {
    List<Shuffle> shuffles = new ArrayList<>();
    List<Integer> persistedIds = new ArrayList<>();
    Set<Dataset<?>> seen = new HashSet<>();
    Deque<Dataset<?>> unvisited = new ArrayDeque<>();
    unvisited.add(last);
    while (!unvisited.isEmpty()) {
      Dataset<?> dataset = unvisited.remove();
      Recipe recipe = dataset.recipe();
      if (dataset.levelIfPersisted() != null) {
        persistedIds.add(dataset.id());
      }
      if (recipe.method instanceof Recipe.Shuffled shuffled) {
        shuffles.add(shuffled.shuffle());
      }
      for (Dataset<?> parent : recipe.parents) {
        if (seen.add(parent)) {
          unvisited.add(parent);
        }
      }
    }
    return new StageInputs(shuffles, persistedIds);
  }
}
