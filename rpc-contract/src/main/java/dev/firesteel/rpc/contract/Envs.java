package dev.firesteel.rpc.contract;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.rpc.RpcEnv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Makes environments that share a secret, and shuts them all down. */
final class Envs implements AutoCloseable {
  private final String transport;
  private final List<RpcEnv> made = new ArrayList<>();

  Envs(String transport) {
    this.transport = transport;
  }

  RpcEnv server() {
    return create(0, false, Map.of());
  }

  RpcEnv client(Map<String, String> settings) {
    return create(0, true, settings);
  }

  RpcEnv create(int port, boolean clientMode, Map<String, String> overrides) {
    return create(Hosts.LOOPBACK, port, clientMode, overrides, SecurityManager::new);
  }

  RpcEnv create(
      String host,
      int port,
      boolean clientMode,
      Map<String, String> overrides,
      Function<Settings, SecurityManager> security) {
    Map<String, String> values =
        new HashMap<>(Map.of("spark.rpc", transport, "spark.authenticate.secret", "secret"));
    values.putAll(overrides);
    Settings settings = Settings.of(values);
    RpcEnv env = RpcEnv.create("test", host, port, settings, security.apply(settings), clientMode);
    made.add(env);
    return env;
  }

  @Override
  public void close() {
    made.forEach(RpcEnv::shutdown);
    made.forEach(RpcEnv::awaitTermination);
  }
}
