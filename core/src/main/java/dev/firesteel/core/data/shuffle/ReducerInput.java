package dev.firesteel.core.data.shuffle;

import dev.firesteel.common.BulkInputStream;
import dev.firesteel.core.data.task.TaskScope;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All of one reducer's blocks as one stream, in map order, whichever place answers first. If a
 * place fails after its output has moved, the stream goes on from the same byte in the new place.
 */
final class ReducerInput extends BulkInputStream {
  private final Supplier<MapLocations> latest;
  private final int partition;
  private final OutputPlaces places;
  private final TaskScope task;
  private final int[] maps;

  private MapLocations locations;
  private BlockSource[] sourceOfPlace = new BlockSource[0];
  private int next;
  private long offsetInBlock;
  private volatile @Nullable Supplier<RuntimeException> failure;

  /** Starts to fetch the blocks of these maps. */
  ReducerInput(
      Supplier<MapLocations> latest,
      int partition,
      int[] maps,
      OutputPlaces places,
      TaskScope task) {
    this.latest = latest;
    this.partition = partition;
    this.maps = maps;
    this.places = places;
    this.task = task;
    this.locations = latest.get();
    openSources();
    task.closeOnCompletion(this);
  }

  private void openSources() {
    int[] placeOfMap = locations.placeOfMap();
    int[] counts = new int[locations.places().size()];
    int used = 0;
    for (int i = next; i < maps.length; i++) {
      used += counts[placeOfMap[maps[i]]]++ == 0 ? 1 : 0;
    }
    long[][] tasks = new long[counts.length][];
    for (int i = maps.length - 1; i >= next; i--) {
      int place = placeOfMap[maps[i]];
      if (tasks[place] == null) {
        tasks[place] = new long[counts[place]];
      }
      tasks[place][--counts[place]] = locations.taskOfMap()[maps[i]];
    }
    sourceOfPlace = new BlockSource[tasks.length];
    for (int place = 0; place < tasks.length; place++) {
      if (tasks[place] != null) {
        long offset = place == placeOfMap[maps[next]] ? offsetInBlock : 0;
        BlockRange range =
            new BlockRange(
                locations.shuffleId(),
                partition,
                tasks[place],
                offset,
                places.windowBytes() / used);
        sourceOfPlace[place] =
            places.storageAt(locations.places().get(place)).open(range, task::throwIfKilled);
      }
    }
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    task.throwIfKilled();
    throwIfFailed();
    for (; next < maps.length; next++) {
      int count = readBlock(into, offset, length);
      if (count >= 0) {
        offsetInBlock += count;
        task.counters().shuffleReadBytes += count;
        return count;
      }
      offsetInBlock = 0;
    }
    if (sourceOfPlace.length > 0) {
      task.shuffleFetched(locations.shuffleId(), partition);
    }
    // One task may read millions of partitions in turn.
    sourceOfPlace = new BlockSource[0];
    task.closedEarly(this);
    return -1;
  }

  private int readBlock(byte[] into, int offset, int length) throws InterruptedIOException {
    while (true) {
      try {
        return sourceOfPlace[locations.placeOfMap()[maps[next]]].read(into, offset, length);
      } catch (InterruptedIOException e) {
        throw e;
      } catch (IOException e) {
        followMoveOrFail(e);
      }
    }
  }

  private void followMoveOrFail(IOException cause) {
    OutputPlace failed = locations.placeOf(maps[next]);
    MapLocations now = latest.get();
    if (now.placeOf(maps[next]).equals(failed)) {
      Supplier<RuntimeException> fetchFailed =
          () -> new FetchFailedException(now.shuffleId(), failed, cause);
      failure = fetchFailed;
      task.inputLost(fetchFailed);
      throw fetchFailed.get();
    }
    closeSources();
    locations = now;
    openSources();
  }

  private void throwIfFailed() {
    Supplier<RuntimeException> known = failure;
    if (known != null) {
      throw known.get();
    }
  }

  boolean hasBrokenSource() {
    return Arrays.stream(sourceOfPlace).anyMatch(source -> source != null && source.isBroken());
  }

  private void closeSources() {
    for (BlockSource source : sourceOfPlace) {
      if (source != null) {
        source.close();
      }
    }
  }

  /**
   * Throws a failed fetch again: a task whose code caught it has missed records, and must not
   * succeed.
   */
  @Override
  public void close() {
    closeSources();
    throwIfFailed();
  }
}
