package org.apache.spark.storage;

/** The companion of {@link StorageLevel}. */
public final class StorageLevel$ {
  public static final StorageLevel$ MODULE$ = new StorageLevel$();

  private StorageLevel$() {}

  public StorageLevel NONE() {
    return StorageLevel.NONE();
  }

  public StorageLevel DISK_ONLY() {
    return StorageLevel.DISK_ONLY();
  }

  public StorageLevel DISK_ONLY_2() {
    return StorageLevel.DISK_ONLY_2();
  }

  public StorageLevel DISK_ONLY_3() {
    return StorageLevel.DISK_ONLY_3();
  }

  public StorageLevel MEMORY_ONLY() {
    return StorageLevel.MEMORY_ONLY();
  }

  public StorageLevel MEMORY_ONLY_2() {
    return StorageLevel.MEMORY_ONLY_2();
  }

  public StorageLevel MEMORY_ONLY_SER() {
    return StorageLevel.MEMORY_ONLY_SER();
  }

  public StorageLevel MEMORY_ONLY_SER_2() {
    return StorageLevel.MEMORY_ONLY_SER_2();
  }

  public StorageLevel MEMORY_AND_DISK() {
    return StorageLevel.MEMORY_AND_DISK();
  }

  public StorageLevel MEMORY_AND_DISK_2() {
    return StorageLevel.MEMORY_AND_DISK_2();
  }

  public StorageLevel MEMORY_AND_DISK_SER() {
    return StorageLevel.MEMORY_AND_DISK_SER();
  }

  public StorageLevel MEMORY_AND_DISK_SER_2() {
    return StorageLevel.MEMORY_AND_DISK_SER_2();
  }

  public StorageLevel OFF_HEAP() {
    return StorageLevel.OFF_HEAP();
  }

  public StorageLevel fromString(String name) {
    return StorageLevel.fromString(name);
  }

  public StorageLevel apply(
      boolean useDisk,
      boolean useMemory,
      boolean useOffHeap,
      boolean deserialized,
      int replication) {
    return StorageLevel.apply(useDisk, useMemory, useOffHeap, deserialized, replication);
  }

  public StorageLevel apply(
      boolean useDisk, boolean useMemory, boolean deserialized, int replication) {
    return StorageLevel.apply(useDisk, useMemory, deserialized, replication);
  }

  public StorageLevel apply(int flags, int replication) {
    return StorageLevel.apply(flags, replication);
  }

  public int apply$default$4() {
    return 1;
  }
}
