package dev.firesteel.core.cluster;

import dev.firesteel.common.Public;
import dev.firesteel.rpc.RpcAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How to start an executor's JVM: run {@link #MAIN_CLASS} with {@link #arguments}. Write the
 * application's secret and a line feed to its standard input (an empty line with authentication
 * off), and keep that open: the executor halts when it ends. SPARK_LOG_URL_STDOUT and
 * SPARK_LOG_URL_STDERR in its environment say where its logs can be read.
 *
 * @param rpcFactory the application's {@code spark.rpc}, which is needed before its settings can be
 *     fetched
 * @param resources the addresses of its custom resources; it discovers those that are missing
 */
@Public
public record ExecutorCommand(
    RpcAddress driver,
    String appId,
    String executorId,
    String host,
    int cores,
    String rpcFactory,
    Map<String, List<String>> resources) {
  private static final int FIXED_ARGUMENTS = 6;

  public static final String MAIN_CLASS = "dev.firesteel.core.cluster.CoarseGrainedExecutorBackend";

  /** For a manager that hands out no custom resources. */
  public ExecutorCommand(
      RpcAddress driver,
      String appId,
      String executorId,
      String host,
      int cores,
      String rpcFactory) {
    this(driver, appId, executorId, host, cores, rpcFactory, Map.of());
  }

  public List<String> arguments() {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                driver.toString(), appId, executorId, host, Integer.toString(cores), rpcFactory));
    for (Map.Entry<String, List<String>> resource : resources.entrySet()) {
      for (String address : resource.getValue()) {
        arguments.add(resource.getKey());
        arguments.add(address);
      }
    }
    return arguments;
  }

  static ExecutorCommand parse(String[] arguments) {
    if (arguments.length < FIXED_ARGUMENTS || arguments.length % 2 != 0) {
      throw new IllegalArgumentException(
          "Usage: "
              + MAIN_CLASS
              + " DRIVER_HOST:PORT APP_ID EXECUTOR_ID HOST CORES RPC_FACTORY [RESOURCE ADDRESS]...");
    }
    Map<String, List<String>> resources = new TreeMap<>();
    for (int i = FIXED_ARGUMENTS; i < arguments.length; i += 2) {
      resources.computeIfAbsent(arguments[i], name -> new ArrayList<>()).add(arguments[i + 1]);
    }
    return new ExecutorCommand(
        RpcAddress.parse(arguments[0]),
        arguments[1],
        arguments[2],
        arguments[3],
        Integer.parseInt(arguments[4]),
        arguments[5],
        resources);
  }
}
