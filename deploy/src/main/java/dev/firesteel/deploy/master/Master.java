package dev.firesteel.deploy.master;

import dev.firesteel.common.Clock;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.BoundPortsResponse;
import dev.firesteel.deploy.protocol.MasterMessage.MasterSnapshotRequest;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.recovery.Election;
import dev.firesteel.deploy.recovery.Recovery;
import dev.firesteel.deploy.rest.RestServer;
import dev.firesteel.deploy.ui.MasterSite;
import dev.firesteel.monitoring.http.HttpService;
import dev.firesteel.monitoring.http.PublicUrl;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A running Master. */
public final class Master {
  /** As a web UI port: serve neither the web UI nor the REST API. */
  public static final int NO_HTTP = -1;

  private static final String SYSTEM_NAME = "sparkMaster";

  private final RpcEnv rpcEnv;
  private final String url;
  private final MasterEndpoint endpoint;
  private final RpcEndpointRef<MasterMessage> self;
  private final List<HttpService> listeners = new ArrayList<>();
  private Optional<URI> webUi = Optional.empty();
  private Optional<URI> rest = Optional.empty();
  private @Nullable Election election;

  private Master(RpcEnv rpcEnv, String host, Settings settings, SecurityManager security) {
    boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
    this.rpcEnv = rpcEnv;
    url = MasterAddresses.SCHEME + new RpcAddress(bareIpv6 ? "[" + host + "]" : host, rpcPort());
    endpoint = new MasterEndpoint(url, settings, security, Clock.system());
    self = rpcEnv.setupEndpoint(MasterMessage.ENDPOINT, MasterMessage.PROTOCOL, endpoint);
  }

  public static void main(String[] arguments) {
    System.exit(new MasterCommandLine().execute(arguments));
  }

  /**
   * Starts a Master that accepts only holders of the cluster's secret. It serves them while its
   * HTTP listeners start, and returns once their ports are known.
   *
   * @param webUiPort 0 for any free one, or {@link #NO_HTTP}
   */
  public static Master startRpcEnvAndEndpoint(String host, int port, int webUiPort, Settings conf) {
    SecurityManager security = new SecurityManager(conf);
    RpcEnv rpcEnv = RpcEnv.create(SYSTEM_NAME, host, port, conf, security, false);
    Master master = null;
    try {
      master = new Master(rpcEnv, host, conf, security);
      if (Recovery.isEnabled(conf)) {
        master.election = Recovery.stand(conf, security, StoredFormat.VERSION, master.endpoint);
      }
      master.throwIfFailed();
      if (webUiPort >= 0) {
        master.listen(host, webUiPort, conf, security);
      }
      master.endpoint.ports.complete(
          new BoundPortsResponse(
              master.rpcPort(), master.webUi.map(URI::getPort), master.rest.map(URI::getPort)));
      return master;
    } catch (RuntimeException e) {
      if (master != null) {
        master.stop();
      }
      rpcEnv.shutdown();
      throw e;
    }
  }

  public BoundPortsResponse ports() {
    return endpoint.ports.join();
  }

  public MasterSnapshot snapshot() {
    return self.ask(new MasterSnapshotRequest()).join();
  }

  /** What applications and Workers give as their master. */
  public String url() {
    return url;
  }

  public Optional<String> webUiUrl() {
    return webUi.map(PublicUrl::of);
  }

  public Optional<String> restUrl() {
    return rest.map(URI::toString);
  }

  /** Executors and drivers keep running, and what is stored stays for the next leader. */
  public void stop() {
    endpoint.resign();
    for (HttpService listener : listeners) {
      listener.close();
    }
    if (election != null) {
      election.close();
    }
    rpcEnv.shutdown();
    rpcEnv.awaitTermination();
  }

  /** Waits until the Master can never lead again, which takes a fault of its recovery store. */
  IOException awaitFailure() {
    return endpoint.failure.join();
  }

  private int rpcPort() {
    return rpcEnv.address().orElseThrow().port();
  }

  private void throwIfFailed() {
    if (endpoint.failure.isDone()) {
      throw new UncheckedIOException(awaitFailure().getMessage(), awaitFailure());
    }
  }

  private void listen(String host, int webUiPort, Settings settings, SecurityManager security) {
    webUi = keep(MasterSite.start(host, webUiPort, settings, security, self));
    webUiUrl().ifPresent(endpoint::servingWebUiAt);
    if (RestServer.isEnabled(settings)) {
      rest = keep(RestServer.start(host, settings, security, self));
    }
  }

  /** A listener that cannot start has said why, and the cluster works without it. */
  private Optional<URI> keep(HttpService listener) {
    listeners.add(listener);
    return listener.bound().handle((bound, failure) -> Optional.ofNullable(bound)).join();
  }
}
