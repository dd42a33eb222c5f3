package dev.firesteel.core.scheduler.events;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The application's web UI. Found by {@link java.util.ServiceLoader} if spark.ui.enabled is set.
 */
public interface WebUi extends DriverService {
  /** Completes when it is served, or empty if it could not be. */
  CompletableFuture<Optional<String>> url();
}
