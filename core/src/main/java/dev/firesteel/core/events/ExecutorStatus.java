package dev.firesteel.core.events;

import org.apache.spark.SparkExecutorInfo;

/** The running totals of one executor. */
final class ExecutorStatus {
  private final String host;
  private final int port;
  private final long storageBytes;
  private int runningTasks;
  private long cachedBytes;

  ExecutorStatus(String host, int port, long storageBytes) {
    this.host = host;
    this.port = port;
    this.storageBytes = storageBytes;
  }

  void taskStarted() {
    runningTasks++;
  }

  void taskEnded() {
    runningTasks--;
  }

  void cacheResized(long bytes) {
    cachedBytes = bytes;
  }

  SparkExecutorInfo snapshot() {
    return new Snapshot(host, port, cachedBytes, runningTasks, storageBytes);
  }

  private record Snapshot(
      String host, int port, long cacheSize, int numRunningTasks, long totalOnHeapStorageMemory)
      implements SparkExecutorInfo {
    /** What does not fit in memory is on disk. */
    @Override
    public long usedOnHeapStorageMemory() {
      return Math.min(cacheSize, totalOnHeapStorageMemory);
    }

    @Override
    public long usedOffHeapStorageMemory() {
      return 0;
    }

    @Override
    public long totalOffHeapStorageMemory() {
      return 0;
    }
  }
}
