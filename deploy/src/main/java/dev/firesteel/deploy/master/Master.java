package dev.firesteel.deploy.master;

import dev.firesteel.common.Clock;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.BoundPortsRequest;
import dev.firesteel.deploy.protocol.MasterMessage.BoundPortsResponse;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import org.slf4j.LoggerFactory;

/** A running Master. */
public final class Master {
  private static final String SYSTEM_NAME = "sparkMaster";

  private final RpcEnv rpcEnv;
  private final String host;
  private final BoundPortsResponse ports;

  private Master(RpcEnv rpcEnv, String host, BoundPortsResponse ports) {
    this.rpcEnv = rpcEnv;
    this.host = host;
    this.ports = ports;
  }

  public static void main(String[] arguments) {
    System.exit(new MasterCommandLine().execute(arguments));
  }

  /**
   * Starts a Master that accepts only holders of the cluster's secret.
   *
   * @param webUiPort has no effect, since a Master serves no web page
   */
  public static Master startRpcEnvAndEndpoint(String host, int port, int webUiPort, Settings conf) {
    if (webUiPort > 0) {
      LoggerFactory.getLogger(Master.class)
          .warn("The Master has no web page, so nothing listens on port {}.", webUiPort);
    }
    RpcEnv rpcEnv = RpcEnv.create(SYSTEM_NAME, host, port, conf, new SecurityManager(conf), false);
    try {
      MasterEndpoint endpoint =
          new MasterEndpoint(rpcEnv.address().orElseThrow().port(), conf, Clock.system());
      RpcEndpointRef<MasterMessage> self =
          rpcEnv.setupEndpoint(MasterMessage.ENDPOINT, MasterMessage.PROTOCOL, endpoint);
      return new Master(rpcEnv, host, self.ask(new BoundPortsRequest()).join());
    } catch (RuntimeException e) {
      rpcEnv.shutdown();
      throw e;
    }
  }

  public BoundPortsResponse ports() {
    return ports;
  }

  /** What applications and Workers give as their master. */
  public String url() {
    boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
    return MasterAddresses.SCHEME
        + new RpcAddress(bareIpv6 ? "[" + host + "]" : host, ports.rpcPort());
  }

  /** Executors keep running: Workers and drivers only see their connections end. */
  public void stop() {
    rpcEnv.shutdown();
    awaitTermination();
  }

  void awaitTermination() {
    rpcEnv.awaitTermination();
  }
}
