package dev.firesteel.deploy.master;

import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.DriverDescription;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.Resources;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one leader leaves to the next. Times are epoch milliseconds. */
public sealed interface Stored {
  /** How many of each there have been, so that no id is used twice. */
  record Counters(int applications, int drivers) implements Stored {}

  record WorkerEntry(String id, String host, int port, Resources offered) implements Stored {}

  /** Has no launch options, which may hold passwords: the driver sends them again. */
  record ApplicationEntry(
      String id,
      String name,
      String user,
      long startTime,
      Demand smallestExecutor,
      boolean takesFreeCores,
      @Nullable Integer maxCores,
      int executorsPlaced,
      List<ExecutorEntry> executors)
      implements Stored {}

  record ExecutorEntry(int number, String workerId, Resources resources) {}

  /**
   * @param description absent once it has ended, or if it was sealed with another secret
   * @param worker the one that runs it, or ran it last
   */
  record DriverEntry(
      String id,
      String mainClass,
      long submitTime,
      Demand demand,
      boolean supervised,
      DriverState state,
      int attempts,
      @Nullable WorkerEntry worker,
      Map<String, List<String>> addresses,
      @Nullable Integer exitCode,
      String note,
      @Nullable DriverDescription description)
      implements Stored {}
}
