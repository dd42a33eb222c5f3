package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.Dataset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Describes datasets for people. */
public final class LineageText {
  /** Deeper stages are indented no further, so that the text grows in step with the lineage. */
  private static final int DEEPEST_INDENT = 20;

  private LineageText() {}

  private record Line(Dataset<?> dataset, int depth, boolean startsStage) {}

  public static String describe(Dataset<?> dataset) {
    String name = dataset.name();
    return (name == null ? "" : name + " ")
        + (dataset.readsShuffle() ? "ShuffledRDD[" : "RDD[")
        + dataset.id()
        + "] at "
        + dataset.callSite();
  }

  /**
   * A line for each ancestor. Each shuffle starts an indented stage, with its number of partitions.
   */
  public static String describeWithAncestors(Dataset<?> last) {
    List<String> lines = new ArrayList<>();
    Set<Dataset<?>> seen = new HashSet<>();
    Deque<Line> unwritten = new ArrayDeque<>();
    unwritten.push(new Line(last, 0, true));
    while (!unwritten.isEmpty()) {
      Line line = unwritten.pop();
      if (!seen.add(line.dataset)) {
        lines.add(text(line) + " (see above)");
        continue;
      }
      lines.add(text(line));
      boolean shuffled = line.dataset.readsShuffle();
      List<Dataset<?>> parents = line.dataset.parents();
      for (int i = parents.size() - 1; i >= 0; i--) {
        unwritten.push(new Line(parents.get(i), shuffled ? line.depth + 1 : line.depth, shuffled));
      }
    }
    return String.join("\n", lines);
  }

  private static String text(Line line) {
    Dataset<?> dataset = line.dataset;
    String indent = "   ".repeat(Math.min(line.depth, DEEPEST_INDENT));
    String marker =
        line.startsStage
            ? (line.depth == 0 ? "(" : "+-(") + dataset.numPartitions() + ") "
            : " |  ";
    String level =
        dataset.storageLevel().isValid() ? " [" + dataset.storageLevel().description() + "]" : "";
    return (line.startsStage && line.depth > 0 ? indent.substring(2) : indent)
        + marker
        + describe(dataset)
        + level;
  }
}
