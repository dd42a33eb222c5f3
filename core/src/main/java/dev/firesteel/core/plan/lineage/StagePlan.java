package dev.firesteel.core.plan.lineage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Compiles the datasets of one stage into {@link StageCode}, and a {@link Route} for each task. */
public final class StagePlan {
  private final List<Step> steps = new ArrayList<>();
  private final Map<Dataset<?>, Node> nodes = new HashMap<>();
  private final Deque<Node> unlinked = new ArrayDeque<>();
  private final Node root;
  private final StageCode code;

  /** A step, and the steps that can feed it. */
  static final class Node {
    final int index;
    final Step step;
    final List<Part> parts;
    final boolean concatenates;
    final Node[] parents;
    private final List<Dataset<?>> parentDatasets;

    private Node(
        int index,
        Step step,
        List<Part> parts,
        boolean concatenates,
        List<Dataset<?>> parentDatasets,
        int parentCount) {
      this.index = index;
      this.step = step;
      this.parts = parts;
      this.concatenates = concatenates;
      this.parentDatasets = parentDatasets;
      this.parents = new Node[parentCount];
    }
  }

  private StagePlan(Dataset<?> last, @Nullable Partitioner partitioner) {
    root = nodeOf(last);
    while (!unlinked.isEmpty()) {
      Node node = unlinked.remove();
      for (int i = 0; i < node.parents.length; i++) {
        node.parents[i] = nodeOf(node.parentDatasets.get(i));
      }
    }
    code = new StageCode(steps, partitioner);
  }

  public static StagePlan forResult(Dataset<?> dataset) {
    return new StagePlan(dataset, null);
  }

  public static StagePlan forShuffle(Shuffle shuffle) {
    return new StagePlan(shuffle.source(), shuffle.partitioner());
  }

  public StageCode code() {
    return code;
  }

  public Route routeOf(int partition) {
    return RouteFinder.find(root, partition);
  }

  private Node nodeOf(Dataset<?> dataset) {
    Node node = nodes.get(dataset);
    if (node == null) {
      node = computing(dataset.recipe());
      StorageLevel level = dataset.levelIfPersisted();
      if (level != null) {
        if (level.deserialized() && dataset.recipe().mayReuseRecords) {
          node = after(node, new Step.Apply(new ReusedRecords.Guard<>()));
        }
        node = after(node, new Step.Cache(dataset.id(), level));
      }
      nodes.put(dataset, node);
    }
    return node;
  }

  private Node after(Node computing, Step step) {
    List<Part> parts = Layout.ALIGNED.parts(new int[] {computing.parts.size()});
    Node node = new Node(add(step), step, parts, false, List.of(), 1);
    node.parents[0] = computing;
    return node;
  }

  private Node computing(Recipe recipe) {
    List<Dataset<?>> parents = recipe.parents;
    Step step;
    if (recipe.method instanceof Recipe.Elementwise) {
      List<ElementStep> run = new ArrayList<>();
      parents = List.of(collectRun(recipe, run));
      step = new Step.Apply(new Operators.Fused(List.copyOf(run)));
    } else if (recipe.method instanceof Recipe.Partitionwise partitionwise) {
      step = new Step.Apply(partitionwise.operator());
    } else if (recipe.method instanceof Recipe.Shuffled shuffled) {
      step = new Step.ReadShuffle(shuffled.shuffle().id(), shuffled.shuffle().hashPartitions());
    } else if (recipe.method instanceof Recipe.Copied copied) {
      step = new Step.Copy(copied.revision());
    } else if (recipe.method instanceof Recipe.Gone gone) {
      step = new Step.Gone(gone.datasetId());
    } else {
      step = new Step.Apply(new Operators.Concatenate<>());
    }
    Node node =
        new Node(
            add(step),
            step,
            recipe.parts(),
            recipe.method instanceof Recipe.Concatenated,
            parents,
            parents.size());
    unlinked.add(node);
    return node;
  }

  /**
   * Fills {@code run} with the element-wise steps that end in {@code last}, and returns their
   * input.
   */
  private Dataset<?> collectRun(Recipe last, List<ElementStep> run) {
    Recipe recipe = last;
    Dataset<?> input = last.parents.get(0);
    while (recipe.method instanceof Recipe.Elementwise elementwise) {
      run.add(elementwise.step());
      input = recipe.parents.get(0);
      if (input.levelIfPersisted() != null || nodes.containsKey(input)) {
        break;
      }
      recipe = input.recipe();
    }
    Collections.reverse(run);
    return input;
  }

  private int add(Step step) {
    steps.add(step);
    return steps.size() - 1;
  }
}
