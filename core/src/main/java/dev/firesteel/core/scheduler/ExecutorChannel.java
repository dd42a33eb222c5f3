package dev.firesteel.core.scheduler;

/** Where the scheduler's commands go. No method blocks or calls back. */
public interface ExecutorChannel {
  void send(String executorId, Order order);

  /** Frees a parcel that nobody will read. */
  void discard(Parcel parcel);
}
