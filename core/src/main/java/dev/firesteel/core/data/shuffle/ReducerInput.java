package dev.firesteel.core.data.shuffle;

import dev.firesteel.common.BulkInputStream;
import dev.firesteel.core.data.task.TaskScope;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;

/** All of one reducer's blocks as one stream, in map order, whichever server answers first. */
final class ReducerInput extends BulkInputStream {
  private final MapLocations locations;

  private final TaskScope task;
  private BlockSource[] sourceOfServer;
  private int map;
  private volatile @Nullable IOException failure;

  ReducerInput(MapLocations locations, BlockSource[] sourceOfServer, TaskScope task) {
    this.locations = locations;
    this.sourceOfServer = sourceOfServer;
    this.task = task;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    task.throwIfKilled();
    throwIfFailed();
    int[] serverOfMap = locations.serverOfMap();
    for (; map < serverOfMap.length; map++) {
      int count =
          serverOfMap[map] < 0
              ? -1
              : readFrom(sourceOfServer[serverOfMap[map]], into, offset, length);
      if (count >= 0) {
        task.counters().shuffleReadBytes += count;
        return count;
      }
    }
    // One task may read millions of partitions in turn.
    sourceOfServer = new BlockSource[0];
    task.closedEarly(this);
    return -1;
  }

  private int readFrom(BlockSource source, byte[] into, int offset, int length)
      throws InterruptedIOException {
    try {
      return source.read(into, offset, length);
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      failure = e;
      task.inputLost(() -> fetchFailed(e));
      throw fetchFailed(e);
    }
  }

  private void throwIfFailed() {
    IOException cause = failure;
    if (cause != null) {
      throw fetchFailed(cause);
    }
  }

  private FetchFailedException fetchFailed(IOException cause) {
    return new FetchFailedException(
        locations.shuffleId(), locations.servers().get(locations.serverOfMap()[map]), cause);
  }

  /**
   * Throws a failed fetch again: a task whose code caught it has missed records, and must not
   * succeed.
   */
  @Override
  public void close() {
    for (BlockSource source : sourceOfServer) {
      source.close();
    }
    throwIfFailed();
  }
}
