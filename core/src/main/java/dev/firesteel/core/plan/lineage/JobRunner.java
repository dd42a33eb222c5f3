package dev.firesteel.core.plan.lineage;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

/** Runs jobs for the calling thread, with its local properties. */
public interface JobRunner {
  /** Waits for the job. A failure is a {@code SparkException}, thrown undeclared. */
  <T, R> R run(Job<T, R> job);

  /** For an action that takes several jobs over the same dataset. */
  JobSeries newSeries();

  /**
   * Runs an action on a thread of its own, and returns once its first job is submitted or it has
   * ended.
   */
  <R> AsyncAction<R> start(Callable<R> action);

  /** The highest revision of a shuffle that a job has seen: 0 until a fault changes one. */
  int latestRevision();

  int defaultParallelism();

  /** {@code spark.default.parallelism}, if it is set. */
  Optional<Integer> configuredParallelism();

  Map<String, String> localProperties();

  /** Throws an {@code IllegalStateException} if the context has stopped. */
  void requireRunning();
}
