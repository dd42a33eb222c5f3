package dev.firesteel.deploy.protocol;

/**
 * Names one process for good: Masters never use a number twice for one owner.
 *
 * @param ownerId an executor's application's id, or a driver's own
 * @param number an executor's id, or a driver's attempt
 */
public record ProcessId(String ownerId, int number) implements Comparable<ProcessId> {
  @Override
  public int compareTo(ProcessId other) {
    int byOwner = ownerId.compareTo(other.ownerId);
    return byOwner != 0 ? byOwner : Integer.compare(number, other.number);
  }

  @Override
  public String toString() {
    return ownerId + "/" + number;
  }
}
