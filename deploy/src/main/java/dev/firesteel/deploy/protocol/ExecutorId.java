package dev.firesteel.deploy.protocol;

/** Names one executor for good: the Master never uses a number twice in an application. */
public record ExecutorId(String applicationId, int number) implements Comparable<ExecutorId> {
  @Override
  public int compareTo(ExecutorId other) {
    int byApplication = applicationId.compareTo(other.applicationId);
    return byApplication != 0 ? byApplication : Integer.compare(number, other.number);
  }

  @Override
  public String toString() {
    return applicationId + "/" + number;
  }
}
