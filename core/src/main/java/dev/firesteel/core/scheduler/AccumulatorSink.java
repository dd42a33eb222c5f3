package dev.firesteel.core.scheduler;

/**
 * Takes the serialized accumulator updates of work that outlives a job, and that several jobs may
 * share. Updates that come again for the same work replace the earlier ones. No method calls back.
 */
public interface AccumulatorSink {
  void mapFinished(int shuffleId, int map, byte[] updates);

  void partitionComputed(int datasetId, int partition, byte[] updates);
}
