package dev.firesteel.core.scheduler;

/** Where map output goes that no executor can take over. No method blocks or calls back. */
public interface FallbackStorage {
  /** The path of a file that does not exist yet. */
  String fileFor(int shuffleId, int moveId);

  /** The file may never have been written. */
  void delete(String file);
}
