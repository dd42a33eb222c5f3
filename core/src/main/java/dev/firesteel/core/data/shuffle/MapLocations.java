package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.storage.BlockServerId;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Where a shuffle's output is, by map index.
 *
 * @param serverOfMap an index into {@code servers}, or -1 for output that is known to be empty
 * @param taskOfMap the attempt whose output counts
 */
@SuppressWarnings("ArrayRecordComponent") // One entry for each map task: boxes would be too large.
public record MapLocations(
    int shuffleId, List<BlockServerId> servers, int[] serverOfMap, long[] taskOfMap) {
  /** Only the output on a few servers: the first that matches, and those that follow it. */
  MapLocations startingAt(Predicate<BlockServerId> isFirst, int serverCount) {
    int first =
        IntStream.range(0, servers.size())
            .filter(i -> isFirst.test(servers.get(i)))
            .findAny()
            .orElse(0);
    int[] kept =
        Arrays.stream(serverOfMap)
            .map(
                server -> Math.floorMod(server - first, servers.size()) < serverCount ? server : -1)
            .toArray();
    return new MapLocations(shuffleId, servers, kept, taskOfMap);
  }
}
