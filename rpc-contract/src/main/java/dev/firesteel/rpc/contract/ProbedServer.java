package dev.firesteel.rpc.contract;

import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** What each test starts with: a server that runs a {@link Probe}, and a client. */
abstract class ProbedServer {
  final Envs envs;
  final Probe probe = new Probe();
  final RpcEnv server;
  final RpcAddress address;
  final RpcEnv client;
  final RpcEndpointRef<Probe.Message> local;

  ProbedServer(String transport) {
    envs = new Envs(transport);
    server = envs.server();
    address = server.address().orElseThrow();
    client = envs.client(Map.of());
    local = server.setupEndpoint("probe", Probe.PROTOCOL, probe);
  }

  @AfterEach
  void close() {
    envs.close();
  }

  /** Starts one more server. */
  RpcAddress serve(Map<String, String> settings, Probe endpoint) {
    RpcEnv env = envs.create(0, false, settings);
    env.setupEndpoint("probe", Probe.PROTOCOL, endpoint);
    return env.address().orElseThrow();
  }

  RpcEndpointRef<Probe.Message> connect(RpcEnv from) {
    return connect(from, address);
  }

  static RpcEndpointRef<Probe.Message> connect(RpcEnv from, RpcAddress to) {
    return from.connect(to, "probe", Probe.PROTOCOL).join();
  }
}
