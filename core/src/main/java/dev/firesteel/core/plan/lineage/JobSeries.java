package dev.firesteel.core.plan.lineage;

/** Jobs over one dataset whose results belong together. */
public interface JobSeries {
  /**
   * Like {@link JobRunner#run}, but fails if a fault has changed the input since the series began.
   */
  <T, R> R run(Job<T, R> job);
}
