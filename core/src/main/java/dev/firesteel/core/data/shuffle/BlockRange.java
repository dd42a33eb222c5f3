package dev.firesteel.core.data.shuffle;

/**
 * One partition's blocks in the output of these map tasks, in map order.
 *
 * @param offset where in the first block to start
 * @param windowBytes how much may be read ahead of the consumer
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
record BlockRange(int shuffleId, int partition, long[] tasks, long offset, long windowBytes) {}
