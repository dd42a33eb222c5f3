package dev.firesteel.deploy.protocol;

import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import dev.firesteel.rpc.RpcAddress;
import java.util.List;
import java.util.Map;

/**
 * What an application adds to the command that starts each of its executors.
 *
 * @param rpcFactory the application's {@code spark.rpc}
 * @param classPath goes before the Worker's own
 * @param libraryPath goes before the Worker's own
 */
public record LaunchOptions(
    RpcAddress driver,
    String rpcFactory,
    List<String> javaOptions,
    List<String> classPath,
    String libraryPath,
    Map<String, String> environment) {
  public ExecutorJvm jvm() {
    return new ExecutorJvm(javaOptions, classPath, libraryPath, environment);
  }
}
