package dev.firesteel.deploy.submit;

import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverState;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;

/** Speaks to whichever of a cluster's Masters leads. Each call finds it anew, or throws. */
interface SubmissionClient extends AutoCloseable {
  /**
   * @param message for a status, what there is to add to the state, or ""
   * @param state absent if the driver is not known
   * @param worker the id of the driver's Worker, or ""
   */
  record Answer(
      boolean success, String message, String id, Optional<DriverState> state, String worker) {}

  /** Keeps the thread's interrupt, and gives what to throw. */
  static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("Interrupted while waiting for the Master.");
  }

  Answer submit(DriverDescription driver) throws IOException;

  Answer status(String id) throws IOException;

  Answer kill(String id) throws IOException;

  @Override
  void close();
}
