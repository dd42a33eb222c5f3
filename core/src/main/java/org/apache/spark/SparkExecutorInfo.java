package org.apache.spark;

import java.io.Serializable;

/** An executor or the driver, as it stood when the status tracker was asked. Sizes are in bytes. */
public interface SparkExecutorInfo extends Serializable {
  String host();

  int port();

  long cacheSize();

  int numRunningTasks();

  long usedOnHeapStorageMemory();

  long usedOffHeapStorageMemory();

  long totalOnHeapStorageMemory();

  long totalOffHeapStorageMemory();
}
