package dev.firesteel.core.scheduler;

import dev.firesteel.core.shuffle.MapLocations;
import dev.firesteel.core.shuffle.MapOutput;
import dev.firesteel.core.storage.BlockServerId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where each map task's one registered output is, and what its digest was. It keeps a few words for
 * each map task and none for each block, so a shuffle's metadata grows with its tasks alone.
 *
 * <p>No user code is assumed to be deterministic. When a lost output comes back with another
 * digest, the shuffle gets a new revision, and every shuffle made from it is emptied.
 */
public final class MapOutputTracker {
  private static final class Outputs {
    final @Nullable BlockServerId[] servers;
    final long[] taskIds;
    final long[] digests;
    final BitSet digested = new BitSet();
    final BitSet empty = new BitSet();
    final BitSet everWritten = new BitSet();
    final Set<Integer> parents = new LinkedHashSet<>();
    final Set<Integer> children = new LinkedHashSet<>();
    final Set<Integer> persisted = new HashSet<>();
    final Set<String> holders = new HashSet<>();
    int available;
    int revision;
    int timesEmptied;
    @Nullable MapLocations locations;

    Outputs(int maps) {
      servers = new BlockServerId[maps];
      taskIds = new long[maps];
      digests = new long[maps];
    }
  }

  private final Map<Integer, Outputs> shuffles = new LinkedHashMap<>();
  private int latestRevision;

  /** Notes a map stage and what it is made from. Its parents have been declared. */
  void declare(StageSpec stage) {
    Outputs outputs = shuffles.get(stage.shuffleId());
    if (outputs == null) {
      outputs = new Outputs(stage.numTasks());
      shuffles.put(stage.shuffleId(), outputs);
    }
    outputs.persisted.addAll(stage.persisted());
    for (int parent : stage.parents()) {
      outputs.parents.add(parent);
      outputsOf(parent).children.add(stage.shuffleId());
    }
  }

  void remove(int shuffleId) {
    Outputs outputs = shuffles.remove(shuffleId);
    if (outputs != null) {
      for (int parent : outputs.parents) {
        outputsOf(parent).children.remove(shuffleId);
      }
      for (int child : outputs.children) {
        outputsOf(child).parents.remove(shuffleId);
      }
    }
  }

  /**
   * Makes this the map's output. If it differs from the one that was lost, revises the shuffle and
   * returns true.
   */
  boolean register(int shuffleId, int map, BlockServerId server, MapOutput output) {
    Outputs outputs = outputsOf(shuffleId);
    boolean changed = outputs.digested.get(map) && outputs.digests[map] != output.digest();
    outputs.available++;
    outputs.servers[map] = server;
    outputs.taskIds[map] = output.taskId();
    outputs.digests[map] = output.digest();
    outputs.digested.set(map);
    outputs.everWritten.set(map);
    outputs.empty.set(map, output.records() == 0);
    if (output.records() > 0) {
      outputs.holders.add(server.executorId());
    }
    outputs.locations = null;
    if (changed) {
      outputs.revision = ++latestRevision;
      emptyWithDescendants(outputs.children);
    }
    return changed;
  }

  /**
   * Empties the shuffles that were made from a persisted dataset, and all that were made from
   * those. One that is being written from the new content keeps its own output.
   */
  void emptyReadersOf(int datasetId, Set<Integer> except) {
    List<Integer> readers = new ArrayList<>();
    shuffles.forEach(
        (shuffleId, outputs) -> {
          if (outputs.persisted.contains(datasetId)) {
            readers.addAll(except.contains(shuffleId) ? outputs.children : Set.of(shuffleId));
          }
        });
    latestRevision++;
    emptyWithDescendants(readers);
  }

  private void emptyWithDescendants(Collection<Integer> shuffleIds) {
    Deque<Integer> stale = new ArrayDeque<>(shuffleIds);
    while (!stale.isEmpty()) {
      Outputs outputs = outputsOf(stale.remove());
      if (outputs.revision != latestRevision) {
        outputs.revision = latestRevision;
        outputs.timesEmptied++;
        outputs.available = 0;
        outputs.digested.clear();
        outputs.holders.clear();
        outputs.locations = null;
        Arrays.fill(outputs.servers, null);
        stale.addAll(outputs.children);
      }
    }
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
    for (int map = 0; map < outputs.servers.length; map++) {
      BlockServerId server = outputs.servers[map];
      // Nobody fetches an empty output, so it cannot be lost.
      if (server != null && server.executorId().equals(executorId) && !outputs.empty.get(map)) {
        outputs.servers[map] = null;
        outputs.available--;
        outputs.locations = null;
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

  boolean wasEverWritten(int shuffleId, int map) {
    return outputsOf(shuffleId).everWritten.get(map);
  }

  /** Whether the output is the one that was lost, made from the same input. */
  boolean repeats(int shuffleId, int map, MapOutput output) {
    Outputs outputs = outputsOf(shuffleId);
    return outputs.digested.get(map) && outputs.digests[map] == output.digest();
  }

  int timesEmptied(int shuffleId) {
    return outputsOf(shuffleId).timesEmptied;
  }

  int latestRevisionOf(List<Integer> shuffleIds) {
    int latest = 0;
    for (int shuffleId : shuffleIds) {
      latest = Math.max(latest, outputsOf(shuffleId).revision);
    }
    return latest;
  }

  /** What a reader of this complete shuffle needs to know. */
  Order.ShuffleInput inputFrom(int shuffleId) {
    Outputs outputs = outputsOf(shuffleId);
    if (outputs.locations == null) {
      outputs.locations = locate(shuffleId, outputs);
    }
    return new Order.ShuffleInput(outputs.locations, outputs.revision);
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
