package dev.firesteel.core.shuffle;

import dev.firesteel.core.storage.BlockServerId;
import java.util.List;

/**
 * Where a shuffle's output is, by map index.
 *
 * @param serverOfMap an index into {@code servers}, or -1 for output that is known to be empty
 * @param taskOfMap the attempt whose output counts
 */
@SuppressWarnings("ArrayRecordComponent") // One entry for each map task: boxes would be too large.
public record MapLocations(
    int shuffleId, List<BlockServerId> servers, int[] serverOfMap, long[] taskOfMap) {}
