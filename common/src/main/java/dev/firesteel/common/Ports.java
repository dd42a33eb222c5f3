package dev.firesteel.common;

import java.io.IOException;
import java.net.BindException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts a service on a port, stepping past the ones that are taken. */
public final class Ports {
  static final Setting<Integer> PORT_MAX_RETRIES =
      Setting.integer("spark.port.maxRetries", 16)
          .atLeast(0)
          .describedAs("How many further ports a service tries when its own is taken.");
  static final Setting<Boolean> TESTING =
      Setting.bool("spark.testing", false)
          .describedAs("If set at all, raises the default of spark.port.maxRetries to 100.");

  private static final Logger LOG = LoggerFactory.getLogger(Ports.class);
  private static final int RETRIES_WHEN_TESTING = 100;
  private static final int LOWEST = 1024;
  private static final int HIGHEST = 65535;

  /** A service that listens, and the port that it got. */
  public record Bound<T>(T service, int port) {}

  /** One attempt to start a service. It leaves nothing open if it fails. */
  public interface Binder<T> {
    Bound<T> bind(int port) throws IOException;
  }

  private Ports() {}

  /**
   * Tries {@code startPort} and the ports after it, wrapping from 65535 to 1024. Port 0 asks the
   * system for a free one each time.
   *
   * @throws BindException if every port that was tried is taken
   */
  public static <T> Bound<T> startServiceOnPort(
      int startPort, Binder<T> binder, Settings settings, String serviceName) throws IOException {
    if (startPort != 0 && (startPort < LOWEST || startPort > HIGHEST)) {
      throw new IllegalArgumentException(
          "Service '"
              + serviceName
              + "' cannot use port "
              + startPort
              + ". Give a port between 1024 and 65535, or 0 for any free one.");
    }
    int retries = maxRetries(settings);
    for (int attempt = 0; ; attempt++) {
      int port = portToTry(startPort, attempt);
      try {
        Bound<T> bound = binder.bind(port);
        LOG.info("Successfully started service '{}' on port {}.", serviceName, bound.port());
        return bound;
      } catch (BindException e) {
        if (!isCollision(e)) {
          throw failure(
              e,
              "Service '"
                  + serviceName
                  + "' cannot listen: "
                  + e.getMessage()
                  + ". Give an address of this host (for a driver, in spark.driver.bindAddress).");
        }
        if (attempt == retries) {
          throw failure(
              e,
              "Service '"
                  + serviceName
                  + "' failed after "
                  + retries
                  + " retries (starting from "
                  + startPort
                  + ")! Those ports are taken. Give the"
                  + " service a free port, or 0 for any, or raise "
                  + PORT_MAX_RETRIES.key()
                  + ".");
        }
        LOG.warn("Service '{}' found port {} taken, and tries the next.", serviceName, port);
      }
    }
  }

  private static int maxRetries(Settings settings) {
    return settings.contains(TESTING) && !settings.contains(PORT_MAX_RETRIES)
        ? RETRIES_WHEN_TESTING
        : settings.get(PORT_MAX_RETRIES);
  }

  private static int portToTry(int startPort, int attempt) {
    return startPort == 0
        ? 0
        : LOWEST + Math.floorMod((long) startPort - LOWEST + attempt, HIGHEST - LOWEST + 1);
  }

  // The JDK also throws BindException for an address of another host, which no other port cures.
  private static boolean isCollision(BindException failure) {
    String message = String.valueOf(failure.getMessage());
    return !message.contains("assign requested address") && !message.contains("not available");
  }

  private static BindException failure(BindException cause, String message) {
    BindException failure = new BindException(message);
    failure.initCause(cause);
    return failure;
  }
}
