package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.shuffle.OutputMove;
import dev.firesteel.core.data.shuffle.OutputPlace;
import java.util.ArrayList;
import java.util.Arrays;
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
 * Moves map output away from executors that are leaving: to those that stay, or else to the
 * fallback storage. Output is registered in its new place only once the copy is whole, and running
 * tasks are told before the old place goes. Whoever has failed to take an executor's output is not
 * asked again, so a move that cannot succeed holds nothing up.
 */
final class Migrator {
  private static final String FALLBACK = "the fallback storage";

  /** If the executor is ended half way, the moves that are complete are not lost. */
  private static final int MOVES_PER_PEER = 4;

  private static final int MOST_MAPS_IN_MOVE = 1024;

  private final TaskSchedulerImpl taskScheduler;
  private final MapOutputTracker tracker;
  private final Map<Integer, OutputMove> underWay = new LinkedHashMap<>();
  private final Map<String, Set<String>> failedTakersBySource = new HashMap<>();
  private final Map<Integer, List<String>> filesByShuffle = new HashMap<>();
  private @Nullable FallbackStorage fallback;
  private int nextMoveId;

  Migrator(TaskSchedulerImpl taskScheduler, MapOutputTracker tracker) {
    this.taskScheduler = taskScheduler;
    this.tracker = tracker;
  }

  void fallBackTo(FallbackStorage storage) {
    fallback = storage;
  }

  boolean hasFallbackFor(ExecutorSlots source) {
    return fallback != null && !failedTakersOf(source).contains(FALLBACK);
  }

  boolean isMovingFrom(ExecutorSlots source) {
    return underWay.values().stream().anyMatch(move -> move.from().equals(source.server));
  }

  /** Starts to move all that it holds, the latest shuffle first, unless moves are under way. */
  void evacuate(ExecutorSlots source) {
    if (source.unreachable || isMovingFrom(source)) {
      return;
    }
    List<ExecutorSlots> peers = new ArrayList<>(taskScheduler.executors());
    peers.removeIf(peer -> !peer.isStaying() || failedTakersOf(source).contains(peer.id()));
    List<Integer> shuffleIds = tracker.shufflesOn(source.id());
    Collections.reverse(shuffleIds);
    for (int shuffleId : shuffleIds) {
      int[] maps = tracker.mapsOn(shuffleId, source.id());
      if (!peers.isEmpty() || hasFallbackFor(source)) {
        // Every reducer opens every file, so there are as few of those as may be.
        int moves = Math.max(1, MOVES_PER_PEER * peers.size());
        int size = Math.min(MOST_MAPS_IN_MOVE, (maps.length + moves - 1) / moves);
        for (int first = 0; first < maps.length; first += size) {
          start(
              source,
              shuffleId,
              Arrays.copyOfRange(maps, first, Math.min(maps.length, first + size)),
              peers);
        }
      }
    }
  }

  private void start(ExecutorSlots source, int shuffleId, int[] maps, List<ExecutorSlots> peers) {
    int id = nextMoveId++;
    OutputPlace to =
        peers.isEmpty()
            ? new OutputPlace.InFile(
                Objects.requireNonNull(fallback).pathOf("shuffle-" + shuffleId + "-" + id))
            : new OutputPlace.OnExecutor(peers.get(id % peers.size()).server);
    OutputMove move =
        new OutputMove(id, shuffleId, maps, tracker.tasksOf(shuffleId, maps), source.server, to);
    underWay.put(id, move);
    taskScheduler
        .backend()
        .send(peers.isEmpty() ? source.id() : to.holder(), new Order.CopyOutput(move));
  }

  void ended(ExecutorReport.OutputCopied report) {
    OutputMove move = underWay.remove(report.moveId());
    if (move == null) {
      return;
    }
    boolean toFile = move.to() instanceof OutputPlace.InFile;
    if (!tracker.awaits(move)) {
      discard(move);
    } else if (report.succeeded()) {
      tracker.complete(move);
      taskScheduler.inputMoved(move);
      if (toFile) {
        filesByShuffle
            .computeIfAbsent(move.shuffleId(), first -> new ArrayList<>())
            .add(move.to().holder());
      }
    } else {
      discard(move);
      failedTakersBySource
          .computeIfAbsent(move.from().executorId(), first -> new HashSet<>())
          .add(toFile ? FALLBACK : move.to().holder());
    }
  }

  void executorLost(String executorId) {
    failedTakersBySource.remove(executorId);
    for (OutputMove move : List.copyOf(underWay.values())) {
      if (move.from().executorId().equals(executorId) || move.to().holder().equals(executorId)) {
        underWay.remove(move.id());
        discard(move);
      }
    }
  }

  void shuffleRemoved(int shuffleId) {
    List<String> files = filesByShuffle.remove(shuffleId);
    if (files != null) {
      files.forEach(Objects.requireNonNull(fallback)::delete);
    }
  }

  /** A copy on a peer goes with its shuffle. */
  private void discard(OutputMove move) {
    if (move.to() instanceof OutputPlace.InFile file) {
      Objects.requireNonNull(fallback).delete(file.path());
    }
  }

  private Set<String> failedTakersOf(ExecutorSlots source) {
    return failedTakersBySource.getOrDefault(source.id(), Set.of());
  }
}
