package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.shuffle.Contributors;
import dev.firesteel.core.data.shuffle.MapLocations;
import dev.firesteel.core.data.shuffle.MapOutput;
import dev.firesteel.core.data.shuffle.OutputMove;
import dev.firesteel.core.data.shuffle.OutputPlace;
import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.plan.lineage.CachedPartitionId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where each map task's one registered output is, what its digest was, and which cached partitions
 * it was made from. It keeps a few words for each map task. Of blocks it knows only where a map has
 * few, and only up to a limit.
 */
public final class MapOutputTracker {
  private static final long MOST_LISTED_BYTES = 16 << 20;
  private static final byte[] UNLISTED = {};

  private static final class Outputs {
    final @Nullable OutputPlace[] places;
    final long[] taskIds;
    final long[] digests;
    final byte[][] partitions;
    final BitSet digested = new BitSet();
    final BitSet empty = new BitSet();
    final Map<Integer, List<CachedPartitionId>> cachedByMap = new HashMap<>();
    final Map<Integer, OutputPlace> setAside = new HashMap<>(0);
    final Set<Integer> persisted = new HashSet<>();
    final Set<String> holders = new HashSet<>();
    int available;
    long listedBytes;
    @Nullable Contributors contributors;
    @Nullable MapLocations locations;

    Outputs(int maps) {
      places = new OutputPlace[maps];
      partitions = new byte[maps][];
      Arrays.fill(partitions, UNLISTED);
      taskIds = new long[maps];
      digests = new long[maps];
    }

    void list(int map, byte[] written) {
      listedBytes -= partitions[map].length;
      partitions[map] = listedBytes + written.length <= MOST_LISTED_BYTES ? written : UNLISTED;
      listedBytes += partitions[map].length;
      contributors = null;
    }

    /** Who has the map's output, if it is registered or set aside. Nobody has an empty one. */
    @Nullable String holderOf(int map) {
      OutputPlace place =
          places[map] != null || setAside.isEmpty() ? places[map] : setAside.get(map);
      return place == null || empty.get(map) ? null : place.holder();
    }

    /** Those of the move's maps whose output is still where the move takes it from. */
    int[] awaiting(OutputMove move) {
      return IntStream.range(0, move.maps().length)
          .filter(i -> taskIds[move.maps()[i]] == move.tasks()[i])
          .map(i -> move.maps()[i])
          .filter(map -> move.from().executorId().equals(holderOf(map)))
          .toArray();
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
    outputs.places[map] = new OutputPlace.OnExecutor(server);
    outputs.list(map, output.partitions());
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
    shuffles.put(shuffleId, new Outputs(outputsOf(shuffleId).places.length));
  }

  /** Forgets one map's output, but not its digest. */
  void unregister(int shuffleId, int map) {
    Outputs outputs = outputsOf(shuffleId);
    outputs.setAside.remove(map);
    if (outputs.places[map] != null) {
      outputs.places[map] = null;
      outputs.available--;
      outputs.locations = null;
    }
  }

  /** As {@link #unregister}, but the output can be {@linkplain #restore restored}. */
  void setAside(int shuffleId, int map) {
    Outputs outputs = outputsOf(shuffleId);
    OutputPlace place = outputs.places[map];
    if (place != null) {
      unregister(shuffleId, map);
      outputs.setAside.put(map, place);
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
    outputs.setAside.forEach((map, place) -> outputs.places[map] = place);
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

  void outputsLost(int shuffleId, String holder) {
    for (int map : mapsOn(shuffleId, holder)) {
      unregister(shuffleId, map);
    }
    outputsOf(shuffleId).holders.remove(holder);
  }

  /** The shuffles of which an executor may have output, the earliest first. */
  List<Integer> shufflesOn(String executorId) {
    List<Integer> held = new ArrayList<>();
    shuffles.forEach(
        (shuffleId, outputs) -> {
          if (outputs.holders.contains(executorId)) {
            held.add(shuffleId);
          }
        });
    return held;
  }

  /** The maps whose output is there. If there are none, the holder is forgotten. */
  int[] mapsOn(int shuffleId, String holder) {
    Outputs outputs = outputsOf(shuffleId);
    int[] maps = new int[outputs.holders.contains(holder) ? outputs.places.length : 0];
    int count = 0;
    for (int map = 0; map < maps.length; map++) {
      if (holder.equals(outputs.holderOf(map))) {
        maps[count++] = map;
      }
    }
    if (count == 0) {
      outputs.holders.remove(holder);
    }
    return Arrays.copyOf(maps, count);
  }

  long[] tasksOf(int shuffleId, int[] maps) {
    long[] taskIds = outputsOf(shuffleId).taskIds;
    return Arrays.stream(maps).mapToLong(map -> taskIds[map]).toArray();
  }

  /** False if all that it moves has been removed, lost or replaced meanwhile. */
  boolean awaits(OutputMove move) {
    Outputs outputs = shuffles.get(move.shuffleId());
    return outputs != null && outputs.awaiting(move).length > 0;
  }

  void complete(OutputMove move) {
    Outputs outputs = outputsOf(move.shuffleId());
    for (int map : outputs.awaiting(move)) {
      if (outputs.setAside.replace(map, move.to()) == null) {
        outputs.places[map] = move.to();
      }
    }
    outputs.holders.add(move.to().holder());
    outputs.locations = null;
  }

  boolean isComplete(int shuffleId) {
    Outputs outputs = outputsOf(shuffleId);
    return outputs.available == outputs.places.length;
  }

  boolean isMissing(int shuffleId, int map) {
    return outputsOf(shuffleId).places[map] == null;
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
    List<OutputPlace> places = new ArrayList<>();
    Map<String, Integer> indexes = new HashMap<>();
    int[] placeOfMap = new int[outputs.places.length];
    for (int map = 0; map < placeOfMap.length; map++) {
      OutputPlace place = Objects.requireNonNull(outputs.places[map]);
      if (!outputs.empty.get(map) && indexes.putIfAbsent(place.holder(), places.size()) == null) {
        places.add(place);
      }
      placeOfMap[map] =
          outputs.empty.get(map) ? -1 : Objects.requireNonNull(indexes.get(place.holder()));
    }
    if (outputs.contributors == null) {
      outputs.contributors = Contributors.of(outputs.partitions, outputs.empty);
    }
    return new MapLocations(
        shuffleId, places, placeOfMap, outputs.taskIds.clone(), outputs.contributors);
  }

  private Outputs outputsOf(int shuffleId) {
    return Objects.requireNonNull(shuffles.get(shuffleId), "unknown shuffle");
  }
}
