package dev.firesteel.akka;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.network.Tls;
import dev.firesteel.network.TransportConf;
import dev.firesteel.rpc.DispatchingRpcEnv;
import dev.firesteel.rpc.RemotePeer;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEnvConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLEngine;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.io.Tcp;
import org.apache.pekko.io.TcpMessage;
import org.jspecify.annotations.Nullable;

/** An actor system with an {@link Acceptor}, and a {@link ConnectionActor} for each socket. */
final class AkkaRpcEnv extends DispatchingRpcEnv {
  private final SecurityManager security;
  private final TransportConf conf;
  private final @Nullable Tls clientTls;
  private final @Nullable Tls serverTls;
  private final ActorSystem system;
  private final ThreadLocal<Boolean> runsConnections = ThreadLocal.withInitial(() -> false);
  private volatile @Nullable Runnable unbind;

  // These are guarded by the environment.
  private final Set<ActorConnection> connections = new HashSet<>();
  private final Map<RpcAddress, ActorConnection> dialed = new HashMap<>();
  private boolean closed;

  AkkaRpcEnv(RpcEnvConfig config) {
    super(config);
    security = config.securityManager();
    conf = new TransportConf(config.conf(), limits().maxMessageBytes());
    boolean encrypts = security.isAuthenticationEnabled();
    clientTls = encrypts ? new Tls(config.conf(), true) : null;
    serverTls = encrypts && !config.clientMode() ? new Tls(config.conf(), false) : null;

    // An application.conf is left alone: it belongs to the program's own actors.
    ClassLoader loader = AkkaRpcEnv.class.getClassLoader();
    Config pekko =
        ConfigFactory.parseResources(AkkaRpcEnv.class, "pekko.conf")
            .withFallback(ConfigFactory.defaultReference(loader));
    String name = config.name().replaceAll("[^a-zA-Z0-9]", "") + "ActorSystem";
    system = ActorSystem.create(name, pekko, loader);
  }

  @Override
  protected int listen(String host, int port) throws IOException {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getByName(host), port);
    Acceptor.Binding binding = Acceptor.bind(system, address, this::accept);
    unbind = binding::close;
    return binding.port();
  }

  private synchronized void accept(Tcp.Connected event, ActorRef socket) {
    if (closed) {
      socket.tell(TcpMessage.abort(), ActorRef.noSender());
      return;
    }
    InetSocketAddress peer = event.remoteAddress();
    open(new RpcAddress(peer.getHostString(), peer.getPort()), false).actor().tell(event, socket);
  }

  @Override
  protected synchronized CompletableFuture<RemotePeer> dial(RpcAddress address) {
    if (closed) {
      return CompletableFuture.failedFuture(new IOException("The transport is closed"));
    }
    ActorConnection connection = dialed.get(address);
    if (connection == null || !connection.isOpen()) {
      connection = open(address, true);
      connection.actor().tell(ConnectionActor.Signal.DIAL, ActorRef.noSender());
      dialed.put(address, connection);
    }
    return connection.peer();
  }

  private ActorConnection open(RpcAddress address, boolean dialing) {
    Tls tls = dialing ? clientTls : serverTls;
    SSLEngine engine = tls == null ? null : tls.newEngine();
    SaslExchange sasl = new SaslExchange(security, engine, dialing);
    ActorConnection connection =
        new ActorConnection(
            this,
            address,
            handle ->
                system.actorOf(
                    Props.create(
                        ConnectionActor.class,
                        () -> new ConnectionActor(this, handle, new Wire(engine), sasl))));
    connections.add(connection);
    return connection;
  }

  @Override
  protected void stopListening() {
    Runnable action = unbind;
    if (action != null) {
      action.run();
    }
  }

  @Override
  protected void closeTransport() {
    synchronized (this) {
      closed = true;
      connections.forEach(ActorConnection::close);
      terminateIfDone();
    }
    if (!runsConnections.get()) {
      system.getWhenTerminated().toCompletableFuture().join();
    }
  }

  synchronized void stopped(ActorConnection connection) {
    connections.remove(connection);
    dialed.remove(connection.address(), connection);
    terminateIfDone();
  }

  private void terminateIfDone() {
    if (closed && connections.isEmpty()) {
      system.terminate();
    }
  }

  /** A future's callback may shut down on this thread, and then cannot wait for its actor. */
  void markActorThread() {
    runsConnections.set(true);
  }

  RemotePeer authenticated(ActorConnection connection) {
    return connected(connection);
  }

  void timeOut(CompletableFuture<?> reply, Duration timeout, ActorConnection from) {
    limitWait(reply, timeout, from);
  }

  TransportConf conf() {
    return conf;
  }
}
