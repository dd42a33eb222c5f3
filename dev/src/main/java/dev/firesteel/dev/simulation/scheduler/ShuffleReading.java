package dev.firesteel.dev.simulation.scheduler;

import dev.firesteel.core.data.shuffle.MapLocations;
import dev.firesteel.core.data.shuffle.OutputPlace;
import dev.firesteel.core.scheduler.Order;
import dev.firesteel.core.scheduler.TaskOutcome;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A task's way through its shuffled input. It fetches from where its executor last heard the output
 * to be, and tries a silent holder again until the driver gives that up, or its patience ends.
 */
final class ShuffleReading {
  private final List<Order.ShuffleInput> inputs;
  private final Map<String, Long> sources;
  private final String task;
  private int input;
  private int map;
  private long version;

  /** Adds to {@code sources} what it has read. */
  ShuffleReading(List<Order.ShuffleInput> inputs, Map<String, Long> sources, String task) {
    this.inputs = inputs;
    this.sources = sources;
    this.task = task;
  }

  boolean hasEnded() {
    return input == inputs.size();
  }

  /** Reads a few blocks, or waits. Returns the failure, if there is one. */
  @Nullable TaskOutcome readOn(World world, FakeExecutor reader) {
    while (!hasEnded() && world.random.nextInt(8) > 0) {
      MapLocations locations = inputs.get(input).locations();
      OutputPlace place = locations.placeOf(map);
      long mapTask = locations.taskOfMap()[map];
      FakeExecutor holder =
          place instanceof OutputPlace.OnExecutor ? world.executor(place.holder()) : null;
      if (holder != null
          && !holder.isResponsive()
          && !reader.abandoned.contains(holder.id())
          && !world.harms(4)) {
        return null;
      }
      Set<Long> there = holder == null ? world.fallback.tasksIn(place.holder()) : holder.outputs;
      if (holder != null && !there.contains(mapTask)) {
        throw new AssertionError(task + " was sent to " + place + ", which never had its input");
      }
      if (!there.contains(mapTask)
          || (holder != null && !holder.isResponsive())
          || world.harms(300)) {
        return new TaskOutcome.FetchFailed(
            locations.shuffleId(), place.holder(), "no answer from " + place);
      }
      take(world.contentOf(mapTask), locations);
    }
    return null;
  }

  private void take(Content content, MapLocations locations) {
    Content.requireSameVersions(sources, content.sources(), task);
    version = version * 31 + content.digest();
    if (++map == locations.taskOfMap().length) {
      Content.requireSameVersions(
          sources, Map.of("shuffle " + locations.shuffleId(), version), task);
      input++;
      map = 0;
      version = 0;
    }
  }
}
