package dev.firesteel.core.scheduler;

/** Where {@link ExecutorAllocation}'s commands go. No method blocks or calls back. */
public interface ExecutorSupply {
  /** Asks for this many executors in all. None is ended because the number went down. */
  void want(int total);

  /** Ends an executor that has no tasks. */
  void release(String executorId, String reason);
}
