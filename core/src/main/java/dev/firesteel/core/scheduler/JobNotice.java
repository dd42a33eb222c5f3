package dev.firesteel.core.scheduler;

/** What the scheduler tells the thread that runs a job. */
public sealed interface JobNotice {
  /** Answered with {@link DAGScheduler#stagePrepared}. */
  record PrepareStage(int shuffleId) implements JobNotice {}

  /** {@code revision} changes whenever a fault changes the shuffles that the result came from. */
  record Result(int index, long taskId, int revision, Parcel records, byte[] accumulators)
      implements JobNotice {}

  /** A map task's accumulator updates. They replace any that the job has for that task. */
  record MapUpdates(int shuffleId, int partition, byte[] accumulators) implements JobNotice {}

  /** Every result so far is void, and will come again. */
  record ResultsDiscarded() implements JobNotice {}

  /** The job's last notice. {@code cause} is a serialized exception, or empty. */
  record Failed(String message, byte[] cause) implements JobNotice {
    public Failed(String message) {
      this(message, new byte[0]);
    }
  }
}
