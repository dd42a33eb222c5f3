package org.apache.spark.storage;

import java.io.IOException;
import java.io.ObjectInput;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a persisted RDD's partitions are kept, and in what form. Off-heap levels keep serialized
 * bytes on the heap.
 */
public final class StorageLevel implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final StorageLevel NONE = apply(false, false, false, false, 1);
  private static final StorageLevel DISK_ONLY = apply(true, false, false, false, 1);
  private static final StorageLevel DISK_ONLY_2 = apply(true, false, false, false, 2);
  private static final StorageLevel DISK_ONLY_3 = apply(true, false, false, false, 3);
  private static final StorageLevel MEMORY_ONLY = apply(false, true, false, true, 1);
  private static final StorageLevel MEMORY_ONLY_2 = apply(false, true, false, true, 2);
  private static final StorageLevel MEMORY_ONLY_SER = apply(false, true, false, false, 1);
  private static final StorageLevel MEMORY_ONLY_SER_2 = apply(false, true, false, false, 2);
  private static final StorageLevel MEMORY_AND_DISK = apply(true, true, false, true, 1);
  private static final StorageLevel MEMORY_AND_DISK_2 = apply(true, true, false, true, 2);
  private static final StorageLevel MEMORY_AND_DISK_SER = apply(true, true, false, false, 1);
  private static final StorageLevel MEMORY_AND_DISK_SER_2 = apply(true, true, false, false, 2);
  private static final StorageLevel OFF_HEAP = apply(true, true, true, false, 1);

  private final boolean useDisk;
  private final boolean useMemory;
  private final boolean useOffHeap;
  private final boolean deserialized;
  private final int replication;

  private StorageLevel(
      boolean useDisk,
      boolean useMemory,
      boolean useOffHeap,
      boolean deserialized,
      int replication) {
    this.useDisk = useDisk;
    this.useMemory = useMemory;
    this.useOffHeap = useOffHeap;
    this.deserialized = deserialized;
    this.replication = replication;
  }

  public static StorageLevel apply(
      boolean useDisk,
      boolean useMemory,
      boolean useOffHeap,
      boolean deserialized,
      int replication) {
    return new StorageLevel(useDisk, useMemory, useOffHeap, deserialized, replication);
  }

  public static StorageLevel apply(
      boolean useDisk, boolean useMemory, boolean deserialized, int replication) {
    return apply(useDisk, useMemory, false, deserialized, replication);
  }

  /** The level whose {@link #toInt} is {@code flags}. */
  public static StorageLevel apply(int flags, int replication) {
    return apply(
        (flags & 8) != 0, (flags & 4) != 0, (flags & 2) != 0, (flags & 1) != 0, replication);
  }

  /** Reads a byte of flags, and a byte for the replication. */
  public static StorageLevel apply(ObjectInput in) throws IOException {
    return apply(in.readByte(), in.readByte());
  }

  /** The default replication, for Scala. */
  public static int apply$default$4() {
    return 1;
  }

  /** The level with this name, such as {@code MEMORY_AND_DISK}, in any letter case. */
  public static StorageLevel fromString(String name) {
    return switch (name.strip().toUpperCase(Locale.ROOT)) {
      case "NONE" -> NONE;
      case "DISK_ONLY" -> DISK_ONLY;
      case "DISK_ONLY_2" -> DISK_ONLY_2;
      case "DISK_ONLY_3" -> DISK_ONLY_3;
      case "MEMORY_ONLY" -> MEMORY_ONLY;
      case "MEMORY_ONLY_2" -> MEMORY_ONLY_2;
      case "MEMORY_ONLY_SER" -> MEMORY_ONLY_SER;
      case "MEMORY_ONLY_SER_2" -> MEMORY_ONLY_SER_2;
      case "MEMORY_AND_DISK" -> MEMORY_AND_DISK;
      case "MEMORY_AND_DISK_2" -> MEMORY_AND_DISK_2;
      case "MEMORY_AND_DISK_SER" -> MEMORY_AND_DISK_SER;
      case "MEMORY_AND_DISK_SER_2" -> MEMORY_AND_DISK_SER_2;
      case "OFF_HEAP" -> OFF_HEAP;
      default ->
          throw new IllegalArgumentException(
              "Invalid StorageLevel: "
                  + name
                  + ". Use the name of one of StorageLevel's constants, such as MEMORY_AND_DISK.");
    };
  }

  public static StorageLevel NONE() {
    return NONE;
  }

  public static StorageLevel DISK_ONLY() {
    return DISK_ONLY;
  }

  public static StorageLevel DISK_ONLY_2() {
    return DISK_ONLY_2;
  }

  public static StorageLevel DISK_ONLY_3() {
    return DISK_ONLY_3;
  }

  public static StorageLevel MEMORY_ONLY() {
    return MEMORY_ONLY;
  }

  public static StorageLevel MEMORY_ONLY_2() {
    return MEMORY_ONLY_2;
  }

  public static StorageLevel MEMORY_ONLY_SER() {
    return MEMORY_ONLY_SER;
  }

  public static StorageLevel MEMORY_ONLY_SER_2() {
    return MEMORY_ONLY_SER_2;
  }

  public static StorageLevel MEMORY_AND_DISK() {
    return MEMORY_AND_DISK;
  }

  public static StorageLevel MEMORY_AND_DISK_2() {
    return MEMORY_AND_DISK_2;
  }

  public static StorageLevel MEMORY_AND_DISK_SER() {
    return MEMORY_AND_DISK_SER;
  }

  public static StorageLevel MEMORY_AND_DISK_SER_2() {
    return MEMORY_AND_DISK_SER_2;
  }

  public static StorageLevel OFF_HEAP() {
    return OFF_HEAP;
  }

  public boolean useDisk() {
    return useDisk;
  }

  public boolean useMemory() {
    return useMemory;
  }

  public boolean useOffHeap() {
    return useOffHeap;
  }

  public boolean deserialized() {
    return deserialized;
  }

  public int replication() {
    return replication;
  }

  /** Whether this level keeps anything at all. */
  public boolean isValid() {
    return (useMemory || useDisk) && replication > 0;
  }

  /** The four flags as bits: disk 8, memory 4, off heap 2, deserialized 1. */
  public int toInt() {
    return (useDisk ? 8 : 0) | (useMemory ? 4 : 0) | (useOffHeap ? 2 : 0) | (deserialized ? 1 : 0);
  }

  /** The level in words, such as {@code Memory Deserialized 1x Replicated}. */
  public String description() {
    String memory = useOffHeap ? "Memory (off heap) " : "Memory ";
    return (useDisk ? "Disk " : "")
        + (useMemory ? memory : "")
        + (deserialized ? "Deserialized " : "Serialized ")
        + replication
        + "x Replicated";
  }

  @Override
  public StorageLevel clone() {
    return apply(useDisk, useMemory, useOffHeap, deserialized, replication);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StorageLevel level
        && level.toInt() == toInt()
        && level.replication == replication;
  }

  @Override
  public int hashCode() {
    return toInt() * 41 + replication;
  }

  @Override
  public String toString() {
    return "StorageLevel("
        + (useDisk ? "disk, " : "")
        + (useMemory ? "memory, " : "")
        + (useOffHeap ? "offheap, " : "")
        + (deserialized ? "deserialized, " : "")
        + replication
        + " replicas)";
  }
}
