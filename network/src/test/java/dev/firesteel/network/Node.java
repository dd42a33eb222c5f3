package dev.firesteel.network;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A transport context on loopback, with authentication, that can listen and connect. */
final class Node implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(1);

  final EchoHandler handler = new EchoHandler();
  final TransportConf conf;
  final SecurityManager security;
  final TransportContext context;
  final TransportClientFactory clients;

  Node(String secret) {
    this(secret, Map.of());
  }

  Node(String secret, Map<String, String> more) {
    Settings settings = Settings.of(more).with("spark.authenticate.secret", secret);
    conf = new TransportConf(settings, 8 << 20);
    security = new SecurityManager(settings);
    context = new TransportContext(conf, handler);
    clients = context.createClientFactory(List.of(new SaslClientBootstrap(conf, security)));
  }

  int listen() throws IOException {
    return context
        .createServer(Hosts.LOOPBACK, 0, List.of(new SaslServerBootstrap(conf, security)))
        .port();
  }

  TransportClient connect(int port) {
    return clients.createClient(Hosts.LOOPBACK, port).join();
  }

  @Override
  public void close() {
    context.close();
  }
}
