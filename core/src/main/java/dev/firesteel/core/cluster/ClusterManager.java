package dev.firesteel.core.cluster;

import dev.firesteel.common.Public;
import dev.firesteel.common.Settings;

/** A place to run executors. Implementations are found by {@link java.util.ServiceLoader}. */
@Public
public interface ClusterManager {
  /** The forms of master URL that it accepts, for error messages. */
  String urlForms();

  boolean accepts(String master);

  /** Throws if the application could not run there. Nothing has been started yet. */
  void check(String master, Settings settings);

  SchedulerBackend createBackend(String master, BackendContext context);
}
