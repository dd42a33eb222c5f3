package dev.firesteel.core.data.shuffle;

/**
 * All that the driver keeps of a map task's output. Two attempts have the same digest when they
 * wrote the same records, in the same order, to each reducer.
 *
 * @param partitions those that it wrote to, as {@link AscendingNumbers}, if they are a small share
 *     of all; else empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record MapOutput(long taskId, long records, long digest, byte[] partitions) {
  /** Output that may have a block for any partition. */
  public MapOutput(long taskId, long records, long digest) {
    this(taskId, records, digest, new byte[0]);
  }
}
