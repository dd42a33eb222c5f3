package dev.firesteel.core.events;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The application's pages. Found by {@link java.util.ServiceLoader} if spark.ui.enabled is set. */
public interface WebUi extends DriverService {
  /** Completes when the pages are served, or empty if they could not be. */
  CompletableFuture<Optional<String>> url();
}
