package dev.firesteel.core.data.shuffle;

/**
 * All that the driver keeps of a map task's output. Two attempts have the same digest when they
 * wrote the same records, in the same order, to each reducer.
 */
public record MapOutput(long taskId, long records, long digest) {}
