package dev.firesteel.core.scheduler;

/** What the scheduler tells the thread that runs a job. */
public sealed interface JobNotice {
  /**
   * Answered with {@link DAGScheduler#stagePrepared}. If that fails and the job {@code
   * mayDoWithout} the stage, with {@link DAGScheduler#stageDeclined}.
   */
  record PrepareStage(int shuffleId, boolean mayDoWithout) implements JobNotice {}

  /** {@code revision} is that of the result's input: see {@link Revisions}. */
  record Result(int index, long taskId, int revision, Parcel records, Parcel accumulators)
      implements JobNotice {}

  /** Every result so far is void, and will come again. */
  record ResultsDiscarded() implements JobNotice {}

  /** The job's last notice. {@code cause} is a serialized exception, or empty. */
  record Failed(String message, byte[] cause) implements JobNotice {
    public Failed(String message) {
      this(message, new byte[0]);
    }
  }
}
