package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.shuffle.MapLocations;
import dev.firesteel.core.data.shuffle.MapOutput;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.plan.lineage.CachedPartitionId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where each map task's one registered output is, what its digest was, and which cached partitions
 * it was made from. It keeps a few words for each map task and none for each block, so a shuffle's
 * metadata grows with its tasks alone.
 */
public final class MapOutputTracker {
  private static final class Outputs {
    final @Nullable BlockServerId[] servers;
    final long[] taskIds;
    final long[] digests;
    final BitSet digested = new BitSet();
    final BitSet empty = new BitSet();
    final Map<Integer, List<CachedPartitionId>> cachedByMap = new HashMap<>();
    final Map<Integer, BlockServerId> setAside = new HashMap<>(0);
    final Set<Integer> persisted = new HashSet<>();
    final Set<String> holders = new HashSet<>();
    int available;
    @Nullable MapLocations locations;

    Outputs(int maps) {
      servers = new BlockServerId[maps];
      taskIds = new long[maps];
      digests = new long[maps];
    }
  }

  private final Map<Integer, Outputs> shuffles = new LinkedHashMap<>();

  private boolean everSetAside;

  void declare(int shuffleId, int maps) {
    if (!shuffles.containsKey(shuffleId)) {
      shuffles.put(shuffleId, new Outputs(maps));
    }
  }

  void remove(int shuffleId) {
    shuffles.remove(shuffleId);
  }

  /** Makes this the map's output, and returns whether it differs from the one that was lost. */
  boolean register(
      int shuffleId,
      int map,
      BlockServerId server,
      MapOutput output,
      List<CachedPartitionId> cached) {
    Outputs outputs = outputsOf(shuffleId);
    boolean changed = outputs.digested.get(map) && outputs.digests[map] != output.digest();
    outputs.setAside.remove(map);
    outputs.available++;
    outputs.servers[map] = server;
    outputs.taskIds[map] = output.taskId();
    outputs.digests[map] = output.digest();
    outputs.digested.set(map);
    outputs.empty.set(map, output.records() == 0);
    if (output.records() > 0) {
      outputs.holders.add(server.executorId());
    }
    if (!cached.isEmpty()) {
      outputs.cachedByMap.put(map, cached);
      for (CachedPartitionId partition : cached) {
        outputs.persisted.add(partition.datasetId());
      }
    }
    outputs.locations = null;
    return changed;
  }

  /** Forgets the shuffle's output, and that it ever had any. */
  void clear(int shuffleId) {
    shuffles.put(shuffleId, new Outputs(outputsOf(shuffleId).servers.length));
  }

  /** Forgets one map's output, but not its digest. */
  void unregister(int shuffleId, int map) {
    Outputs outputs = outputsOf(shuffleId);
    outputs.setAside.remove(map);
    if (outputs.servers[map] != null) {
      outputs.servers[map] = null;
      outputs.available--;
      outputs.locations = null;
    }
  }

  /** As {@link #unregister}, but the output can be {@linkplain #restore restored}. */
  void setAside(int shuffleId, int map) {
    Outputs outputs = outputsOf(shuffleId);
    BlockServerId server = outputs.servers[map];
    if (server != null) {
      unregister(shuffleId, map);
      outputs.setAside.put(map, server);
      everSetAside = true;
    }
  }

  /** Saves a job of many stages from asking about each of them, for each of them. */
  boolean hasEverSetAside() {
    return everSetAside;
  }

  boolean hasSetAside(int shuffleId) {
    return !outputsOf(shuffleId).setAside.isEmpty();
  }

  /** Not while the shuffle's stage runs. */
  void restore(int shuffleId) {
    Outputs outputs = outputsOf(shuffleId);
    outputs.setAside.forEach((map, server) -> outputs.servers[map] = server);
    outputs.available += outputs.setAside.size();
    outputs.setAside.clear();
  }

  /** By shuffle, the maps whose output, present or lost, was made from one of the partitions. */
  Map<Integer, List<Integer>> readersOf(Set<CachedPartitionId> partitions) {
    Set<Integer> datasetIds = new HashSet<>();
    partitions.forEach(partition -> datasetIds.add(partition.datasetId()));
    Map<Integer, List<Integer>> readers = new LinkedHashMap<>();
    shuffles.forEach(
        (shuffleId, outputs) -> {
          if (!Collections.disjoint(datasetIds, outputs.persisted)) {
            outputs.cachedByMap.forEach(
                (map, cached) -> {
                  if (!Collections.disjoint(partitions, cached)) {
                    readers.computeIfAbsent(shuffleId, first -> new ArrayList<>()).add(map);
                  }
                });
          }
        });
    return readers;
  }

  void executorLost(String executorId) {
    for (int shuffleId : shuffles.keySet()) {
      outputsLost(shuffleId, executorId);
    }
  }

  void outputsLost(int shuffleId, String executorId) {
    Outputs outputs = outputsOf(shuffleId);
    if (!outputs.holders.remove(executorId)) {
      return;
    }
    outputs.setAside.values().removeIf(server -> server.executorId().equals(executorId));
    for (int map = 0; map < outputs.servers.length; map++) {
      BlockServerId server = outputs.servers[map];
      // Nobody fetches an empty output, so it cannot be lost.
      if (server != null && server.executorId().equals(executorId) && !outputs.empty.get(map)) {
        unregister(shuffleId, map);
      }
    }
  }

  Set<String> holders() {
    return holdersOf(shuffles.keySet());
  }

  Set<String> holdersOf(Collection<Integer> shuffleIds) {
    Set<String> holders = new HashSet<>();
    for (int shuffleId : shuffleIds) {
      holders.addAll(outputsOf(shuffleId).holders);
    }
    return holders;
  }

  boolean isComplete(int shuffleId) {
    Outputs outputs = outputsOf(shuffleId);
    return outputs.available == outputs.servers.length;
  }

  boolean isMissing(int shuffleId, int map) {
    return outputsOf(shuffleId).servers[map] == null;
  }

  /** What a reader of this complete shuffle needs to know. */
  MapLocations locationsOf(int shuffleId) {
    Outputs outputs = outputsOf(shuffleId);
    if (outputs.locations == null) {
      outputs.locations = locate(shuffleId, outputs);
    }
    return outputs.locations;
  }

  private static MapLocations locate(int shuffleId, Outputs outputs) {
    List<BlockServerId> servers = new ArrayList<>();
    Map<String, Integer> indexes = new HashMap<>();
    int[] serverOfMap = new int[outputs.servers.length];
    for (int map = 0; map < serverOfMap.length; map++) {
      BlockServerId server = Objects.requireNonNull(outputs.servers[map]);
      if (!outputs.empty.get(map)
          && indexes.putIfAbsent(server.executorId(), servers.size()) == null) {
        servers.add(server);
      }
      serverOfMap[map] =
          outputs.empty.get(map) ? -1 : Objects.requireNonNull(indexes.get(server.executorId()));
    }
    return new MapLocations(shuffleId, servers, serverOfMap, outputs.taskIds.clone());
  }

  private Outputs outputsOf(int shuffleId) {
    return Objects.requireNonNull(shuffles.get(shuffleId), "unknown shuffle");
  }
}
