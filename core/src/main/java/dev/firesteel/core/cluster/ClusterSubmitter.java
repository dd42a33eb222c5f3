package dev.firesteel.core.cluster;

import dev.firesteel.common.Public;
import dev.firesteel.common.Settings;
import java.io.IOException;

/**
 * Runs drivers on a cluster, for spark-submit's cluster deploy mode. Implementations are found by
 * {@link java.util.ServiceLoader}.
 *
 * <p>Each method tells the user what happened, and returns spark-submit's exit code. The message of
 * an {@link IOException} or an {@link IllegalArgumentException} is shown as an error.
 */
@Public
public interface ClusterSubmitter {
  boolean accepts(String master);

  int submit(Submission submission) throws IOException;

  /** For {@code --status}. */
  default int status(String master, String id, Settings settings) throws IOException {
    throw new IllegalArgumentException("Ask " + master + "'s own tools about " + id + ".");
  }

  /** For {@code --kill}. */
  default int kill(String master, String id, Settings settings) throws IOException {
    throw new IllegalArgumentException("Kill " + id + " with " + master + "'s own tools.");
  }
}
