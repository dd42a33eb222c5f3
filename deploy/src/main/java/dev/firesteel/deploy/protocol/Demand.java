package dev.firesteel.deploy.protocol;

import java.util.Collections;
import java.util.Map;

/**
 * What one executor or driver needs of a Worker.
 *
 * @param amounts how many addresses of each custom resource
 */
public record Demand(int cores, int memoryMiB, Map<String, Integer> amounts) {
  public Demand {
    // There would be room for any number of them, and the Master serves other applications too.
    if (cores < 1
        || memoryMiB < 1
        || (!amounts.isEmpty() && Collections.min(amounts.values()) < 1)) {
      throw new IllegalArgumentException(
          "A process needs at least 1 core, 1 MiB and 1 of each resource that it names, not "
              + cores
              + ", "
              + memoryMiB
              + " and "
              + amounts
              + ".");
    }
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(new Resources(cores, memoryMiB).toString());
    for (Map.Entry<String, Integer> amount : amounts.entrySet()) {
      text.append(" and ").append(amount.getValue()).append(' ').append(amount.getKey());
    }
    return text.toString();
  }
}
