package dev.firesteel.core.data.shuffle;

import java.io.IOException;

/** One place's blocks for one reducer, in map order. */
interface BlockSource {
  /**
   * Reads at least one byte of the current block.
   *
   * @return -1 at the block's end, after which the next block is current
   */
  int read(byte[] into, int offset, int length) throws IOException;

  /** Whether a fetch ahead of the reader has failed. */
  default boolean isBroken() {
    return false;
  }

  void close();
}
