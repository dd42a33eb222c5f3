package dev.firesteel.monitoring.status;

import dev.firesteel.core.scheduler.DatasetOutline;
import dev.firesteel.core.scheduler.SchedulerEvent.BlockUpdated;
import dev.firesteel.core.scheduler.StageAttempt;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The persisted datasets that stages have used, and where their partitions are cached. */
public final class Storage {
  /** One executor's copy of a partition. */
  public record Copy(int partition, String executorId, long memoryBytes, long diskBytes) {}

  /** A dataset with at least one cached partition. */
  public record Cached(DatasetOutline dataset, List<Copy> copies) {
    public String name() {
      return dataset.name();
    }

    public long partitions() {
      return copies.stream().mapToInt(Copy::partition).distinct().count();
    }

    public long memoryBytes() {
      return copies.stream().mapToLong(Copy::memoryBytes).sum();
    }

    public long diskBytes() {
      return copies.stream().mapToLong(Copy::diskBytes).sum();
    }

    /**
     * In Spark's words, but with the copies that each cached partition has, whatever was asked for.
     */
    public String level() {
      long replicas =
          Collections.min(
              copies.stream()
                  .collect(Collectors.groupingBy(Copy::partition, Collectors.counting()))
                  .values());
      return dataset.level().description().replaceFirst("\\d+x", replicas + "x");
    }
  }

  private record Place(int partition, String executorId) {}

  private final NavigableMap<Integer, DatasetOutline> datasets = new TreeMap<>();
  private final Map<Integer, Map<Place, Copy>> copies = new HashMap<>();

  void stageSubmitted(StageAttempt stage) {
    for (DatasetOutline dataset : stage.outline().datasets()) {
      if (dataset.level().isValid()) {
        datasets.put(dataset.id(), dataset);
      }
    }
  }

  void blockUpdated(BlockUpdated block) {
    Place place = new Place(block.partition(), block.executorId());
    Map<Place, Copy> held = copies.computeIfAbsent(block.datasetId(), id -> new HashMap<>());
    if (block.present()) {
      held.put(
          place,
          new Copy(
              block.partition(),
              block.executorId(),
              block.onDisk() ? 0 : block.bytes(),
              block.onDisk() ? block.bytes() : 0));
    } else {
      held.remove(place);
    }
    if (held.isEmpty()) {
      copies.remove(block.datasetId());
    }
  }

  void unpersisted(int datasetId) {
    datasets.remove(datasetId);
    copies.remove(datasetId);
  }

  void executorRemoved(String executorId) {
    copies
        .values()
        .forEach(held -> held.keySet().removeIf(place -> place.executorId.equals(executorId)));
    copies.values().removeIf(Map::isEmpty);
  }

  /** Newest first. */
  public List<Cached> all() {
    return datasets.descendingKeySet().stream().flatMap(id -> find(id).stream()).toList();
  }

  public Optional<Cached> find(int datasetId) {
    DatasetOutline dataset = datasets.get(datasetId);
    Map<Place, Copy> held = copies.get(datasetId);
    if (dataset == null || held == null) {
      return Optional.empty();
    }
    return Optional.of(
        new Cached(
            dataset,
            held.values().stream().sorted(Comparator.comparingInt(Copy::partition)).toList()));
  }

  public Map<String, Long> blocksByExecutor() {
    return copies.values().stream()
        .flatMap(held -> held.values().stream())
        .collect(Collectors.groupingBy(Copy::executorId, Collectors.counting()));
  }
}
