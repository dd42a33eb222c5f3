package dev.firesteel.core.scheduler.events;

import dev.firesteel.core.scheduler.SchedulerEvent;
import java.io.IOException;

/** Something of another module that lives as long as a driver, and hears all its events. */
public interface DriverService {
  /**
   * Called on the thread that makes the context, before any event. What it throws, the context
   * throws.
   */
  void start(ServiceContext context) throws IOException;

  /**
   * This and the methods below come in order, on a thread that the service has to itself. The first
   * event is the application's start.
   */
  void onEvent(SchedulerEvent event) throws IOException;

  /** No event is waiting. */
  default void caughtUp() throws IOException {}

  /** Follows the application's end. */
  void stop() throws IOException;
}
