package dev.firesteel.rpc;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes environments on loopback that share a secret, and shuts them all down. */
final class Envs implements AutoCloseable {
  private final List<RpcEnv> made = new ArrayList<>();

  RpcEnv server() {
    return create(0, false, Map.of());
  }

  RpcEnv client(Map<String, String> settings) {
    return create(0, true, settings);
  }

  RpcEnv create(int port, boolean clientMode, Map<String, String> overrides) {
    Map<String, String> values = new HashMap<>(Map.of("spark.authenticate.secret", "secret"));
    values.putAll(overrides);
    Settings settings = Settings.of(values);
    RpcEnv env =
        RpcEnv.create(
            "test", Hosts.LOOPBACK, port, settings, new SecurityManager(settings), clientMode);
    made.add(env);
    return env;
  }

  @Override
  public void close() {
    made.forEach(RpcEnv::shutdown);
    made.forEach(RpcEnv::awaitTermination);
  }
}
