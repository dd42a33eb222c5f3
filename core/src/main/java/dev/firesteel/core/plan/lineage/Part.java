package dev.firesteel.core.plan.lineage;

import java.util.List;

/**
 * What one partition is computed from.
 *
 * @param inputs partitions of parents, in the order in which {@link Computation#open} numbers them
 * @param data records from the driver, which travel with the task
 * @param hosts those that store what the partition reads
 */
public record Part(List<Input> inputs, List<?> data, List<String> hosts) {
  public Part(List<Input> inputs, List<?> data) {
    this(inputs, data, List.of());
  }

  /** A partition of the parent at index {@code parent}. */
  public record Input(int parent, int partition) {}

  public static Part reading(List<Input> inputs) {
    return new Part(inputs, List.of());
  }

  public static Part carrying(List<?> data) {
    return new Part(List.of(), data);
  }
}
