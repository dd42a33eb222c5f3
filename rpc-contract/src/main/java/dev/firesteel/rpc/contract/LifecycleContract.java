package dev.firesteel.rpc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.firesteel.common.Hosts;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** Ports, connections and threads, from start to shutdown. */
abstract class LifecycleContract extends ProbedServer {
  LifecycleContract(String transport) {
    super(transport);
  }

  @Test
  void aTakenPortIsABindExceptionUntilItsOwnerShutsDown() {
    RpcEnv first = envs.server();
    int port = first.address().orElseThrow().port();
    Map<String, String> noRetries = Map.of("spark.port.maxRetries", "0");

    assertThatThrownBy(() -> envs.create(port, false, noRetries))
        .isInstanceOf(BindException.class)
        .hasMessageContaining("Service 'test' failed after 0 retries");
    assertThat(envs.create(port, false, Map.of()).address().orElseThrow().port())
        .isNotEqualTo(port);
    first.shutdown();
    assertThat(envs.create(port, false, noRetries).address().orElseThrow().port()).isEqualTo(port);
  }

  @Test
  void connectGivesUpAfterTheLookupTimeout() throws IOException {
    try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getByName(Hosts.LOOPBACK))) {
      RpcEnv impatient = envs.client(Map.of("spark.rpc.lookupTimeout", "20ms"));
      RpcAddress silent = new RpcAddress(Hosts.LOOPBACK, mute.getLocalPort());

      assertThatThrownBy(impatient.connect(silent, "probe", Probe.PROTOCOL)::join)
          .hasCauseInstanceOf(TimeoutException.class)
          .hasMessageContaining("spark.rpc.lookupTimeout");
    }
  }

  @Test
  void aPortThatHadConnectionsIsFreeWhenShutdownReturns() {
    connect(client);
    server.shutdown();

    assertThat(envs.create(address.port(), false, Map.of("spark.port.maxRetries", "0")).address())
        .contains(address);
  }

  @Test
  void connectFailsOnceNobodyListens() {
    server.shutdown();

    assertThatThrownBy(() -> connect(client))
        .hasCauseInstanceOf(ConnectException.class)
        .hasMessageContaining(address.toString());
  }

  @Test
  void anIdleConnectionOutlivesTheTimeouts() {
    Map<String, String> brief =
        Map.of("spark.network.timeout", "2s", "spark.network.auth.rpcTimeout", "2s");
    Probe idle = new Probe();
    connect(client); // Loads the classes, which the short limits leave no time for.
    RpcEndpointRef<Probe.Message> ref = connect(envs.client(brief), serve(brief, idle));

    await().during(Duration.ofMillis(2200)).until(() -> !idle.events.contains("disconnected"));
    assertThat(ref.ask(new Probe.Echo("awake")).join()).isEqualTo("awake");
  }

  @Test
  void timeoutsMayBeYearsLong() {
    Map<String, String> endless =
        Map.of("spark.network.timeout", "9999d", "spark.network.auth.rpcTimeout", "9999d");
    RpcEndpointRef<Probe.Message> ref = connect(envs.client(endless), serve(endless, new Probe()));

    assertThat(ref.ask(new Probe.Echo("soon")).join()).isEqualTo("soon");
  }

  @Test
  void shutdownDoesNotWaitForEverOnAPeerThatDoesNotRead() {
    RpcEndpointRef<Probe.Message> ref = connect(client);
    CompletableFuture<Void> gate = new CompletableFuture<>();
    local.send(new Probe.Run(gate::join));
    for (int i = 0; i < 64; i++) {
      ref.send(new Probe.Load(new byte[1 << 20]));
    }
    client.shutdown();
    gate.complete(null);

    probe.awaitEvent("disconnected");
  }

  @Test
  void aPeerThatHangsUpLateStillGetsTheLastMessage() {
    RpcEndpointRef<Probe.Message> ref = connect(client);
    CompletableFuture<Void> gate = new CompletableFuture<>();
    local.send(new Probe.Run(gate::join));
    ref.send(new Probe.Load(new byte[9 << 20])); // Fills the inbox, which pauses the connection.
    ref.send(new Probe.Load(new byte[1 << 18]));
    ref.send(new Probe.Note("last"));
    client.shutdown();
    gate.complete(null);

    probe.awaitEvent("disconnected");
    assertThat(probe.events).endsWith("last", "disconnected");
  }

  @Test
  void shutdownLeavesNoThread() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    RpcEnv other = envs.server();
    RpcEnv caller = envs.client(Map.of());
    other.setupEndpoint("probe", Probe.PROTOCOL, new Probe()).ask(new Probe.Echo("local")).join();
    connect(caller, other.address().orElseThrow()).ask(new Probe.Echo("remote")).join();
    envs.close();

    await()
        .pollInSameThread()
        .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(before));
  }
}
