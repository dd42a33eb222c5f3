package dev.firesteel.core.scheduler;

import java.util.List;

/**
 * A stage, for display. The call stack and the datasets are empty unless the web UI or an event log
 * is on.
 *
 * @param parentIds the stages whose shuffles it reads
 * @param datasets those nearest to its output first; of a very long lineage, the nearest and the
 *     persisted
 */
public record StageOutline(
    boolean writesShuffle,
    List<Integer> parentIds,
    String callStack,
    List<DatasetOutline> datasets) {}
