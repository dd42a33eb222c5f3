package dev.firesteel.core.scheduler;

/** A pool of the fair scheduler, as an allocation file describes it. */
public record PoolSpec(String name, SchedulingMode mode, int weight, int minShare) {
  public static PoolSpec withDefaults(String name) {
    return new PoolSpec(name, SchedulingMode.FIFO, 1, 0);
  }
}
