package org.apache.spark.launcher;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An application that {@link SparkLauncher#startApplication} has started. */
public interface SparkAppHandle {
  /** How far an application has come. It is over when its process has ended. */
  enum State {
    /** The process has not reported yet. */
    UNKNOWN(false),
    /** spark-submit runs, and the program has not started a context yet. */
    CONNECTED(false),
    /** Belongs to cluster deploy mode, so it does not occur. */
    SUBMITTED(false),
    RUNNING(false),
    FINISHED(true),
    FAILED(true),
    KILLED(true),
    /** The handle was disconnected before the application ended. */
    LOST(true);

    private final boolean isFinal;

    State(boolean isFinal) {
      this.isFinal = isFinal;
    }

    public boolean isFinal() {
      return isFinal;
    }
  }

  /** Hears of changes. Later news waits for a call to return, so it should return soon. */
  interface Listener {
    void stateChanged(SparkAppHandle handle);

    /** The application's id has become known. */
    void infoChanged(SparkAppHandle handle);
  }

  void addListener(Listener listener);

  State getState();

  /** Null until the program has started a context. */
  @Nullable String getAppId();

  /** Asks the process to end, which runs its shutdown hooks. */
  void stop();

  /** Ends the process at once. */
  void kill();

  /** Stops following the application, and leaves it running. */
  void disconnect();

  /** Why the application failed, if it did. */
  Optional<Throwable> getError();
}
