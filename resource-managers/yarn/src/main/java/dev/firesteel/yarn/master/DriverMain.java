package dev.firesteel.yarn.master;

import dev.firesteel.core.cluster.jvm.DriverWrapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The main class of a cluster-mode driver: a {@link DriverWrapper} that says why it failed. */
public final class DriverMain {
  /** Where it leaves the stack trace of the program's failure, for the diagnostics. */
  static final String FAILURE_FILE = "__spark_failure__";

  private DriverMain() {}

  public static void main(String[] arguments) {
    Thread.currentThread().setUncaughtExceptionHandler((main, failure) -> fail(failure));
    try {
      DriverCredentials.assume();
      DriverWrapper.main(arguments);
    } catch (Throwable failure) {
      fail(failure);
    }
    // A thread that the program forgot would otherwise hold the cluster's containers for ever.
    System.exit(0);
  }

  private static void fail(Throwable failure) {
    try {
      failure.printStackTrace();
      Files.write(
          Path.of(FAILURE_FILE),
          ExceptionUtils.getStackTrace(failure).getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      e.printStackTrace();
    } finally {
      System.exit(1);
    }
  }
}
