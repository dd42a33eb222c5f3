package dev.firesteel.core.data.shuffle;

/** A place that keeps map output, as its readers see it: this executor, a peer, or a file. */
interface OutputStorage {
  /** May start to fetch. What fails, fails when it is read. */
  BlockSource open(BlockRange blocks, Runnable throwIfKilled);
}
