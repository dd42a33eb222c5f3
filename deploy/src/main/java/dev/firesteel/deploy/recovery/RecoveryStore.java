package dev.firesteel.deploy.recovery;

import java.io.IOException;
import java.util.Map;

/**
 * One leader's access to the records that outlive it. A write returns once it is durable. If it
 * throws, the record is either as it was or as it was meant to be, and never in between.
 */
public interface RecoveryStore {
  int MAX_KEY_BYTES = 150;

  /** Half of what a ZooKeeper server takes by default. */
  int MAX_RECORD_BYTES = 512 << 10;

  /** Greater than that of every earlier leader. */
  long term();

  /** The records that were there when this term began, in the order of their keys. */
  Map<String, byte[]> recovered();

  /**
   * Adds or replaces a record.
   *
   * @throws DeposedException if the term has ended
   * @throws IllegalArgumentException if the key or the value is too long
   */
  void put(String key, byte[] value) throws IOException;

  /**
   * Removes a record, if it is there.
   *
   * @throws DeposedException if the term has ended
   */
  void remove(String key) throws IOException;
}
