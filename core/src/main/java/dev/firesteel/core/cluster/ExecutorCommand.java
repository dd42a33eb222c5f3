package dev.firesteel.core.cluster;

import dev.firesteel.rpc.RpcAddress;
import java.util.List;

/**
 * How to start an executor's JVM: run {@link #MAIN_CLASS} with {@link #arguments}. Write the
 * application's secret and a line feed to its standard input (an empty line with authentication
 * off), and keep that open: the executor halts when it ends.
 *
 * @param rpcFactory the application's {@code spark.rpc}, which is needed before its settings can be
 *     fetched
 */
public record ExecutorCommand(
    RpcAddress driver, String appId, String executorId, String host, int cores, String rpcFactory) {
  public static final String MAIN_CLASS = "dev.firesteel.core.cluster.CoarseGrainedExecutorBackend";

  public List<String> arguments() {
    return List.of(driver.toString(), appId, executorId, host, Integer.toString(cores), rpcFactory);
  }

  static ExecutorCommand parse(String[] arguments) {
    if (arguments.length != 6) {
      throw new IllegalArgumentException(
          "Usage: " + MAIN_CLASS + " DRIVER_HOST:PORT APP_ID EXECUTOR_ID HOST CORES RPC_FACTORY");
    }
    return new ExecutorCommand(
        RpcAddress.parse(arguments[0]),
        arguments[1],
        arguments[2],
        arguments[3],
        Integer.parseInt(arguments[4]),
        arguments[5]);
  }
}
