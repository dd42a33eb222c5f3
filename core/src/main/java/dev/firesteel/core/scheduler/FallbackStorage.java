package dev.firesteel.core.scheduler;

/** Where data goes that no executor can take over. No method blocks or calls back. */
public interface FallbackStorage {
  /** The path of the file with that name. */
  String pathOf(String name);

  /** The file may never have been written. */
  void delete(String file);
}
