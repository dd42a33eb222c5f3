package dev.firesteel.core.scheduler;

import java.util.List;

/**
 * The shape of a stage.
 *
 * @param shuffleId the shuffle that it writes, or {@link #RESULT}
 * @param parents the shuffles that it reads
 * @param persisted the persisted datasets that it reads or fills
 */
public record StageSpec(
    int shuffleId,
    String name,
    int numTasks,
    List<Integer> parents,
    List<Integer> persisted,
    String callStack,
    List<DatasetOutline> datasets) {
  public static final int RESULT = -1;

  /** With nothing for display. */
  public StageSpec(
      int shuffleId, String name, int numTasks, List<Integer> parents, List<Integer> persisted) {
    this(shuffleId, name, numTasks, parents, persisted, "", List.of());
  }

  boolean isResult() {
    return shuffleId == RESULT;
  }
}
