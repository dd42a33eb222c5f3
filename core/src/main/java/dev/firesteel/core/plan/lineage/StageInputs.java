package dev.firesteel.core.plan.lineage;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a stage draws on: the shuffles at its edge, and the datasets inside it, nearest first. */
public record StageInputs(
    List<Shuffle> shuffles, List<Integer> persistedIds, List<Dataset<?>> datasets) {
  public static StageInputs of(Dataset<?> last) {
    List<Shuffle> shuffles = new ArrayList<>();
    List<Integer> persistedIds = new ArrayList<>();
    Set<Dataset<?>> seen = new HashSet<>();
    List<Dataset<?>> datasets = new ArrayList<>();
    datasets.add(last);
    for (int i = 0; i < datasets.size(); i++) {
      Dataset<?> dataset = datasets.get(i);
      Recipe recipe = dataset.recipe();
      if (dataset.levelIfPersisted() != null) {
        persistedIds.add(dataset.id());
      }
      if (recipe.method instanceof Recipe.Shuffled shuffled) {
        shuffles.add(shuffled.shuffle());
      }
      for (Dataset<?> parent : recipe.parents) {
        if (seen.add(parent)) {
          datasets.add(parent);
        }
      }
    }
    return new StageInputs(shuffles, persistedIds, datasets);
  }
}
