package dev.firesteel.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RpcEnvTest {
  private final Envs envs = new Envs();

  /** A second transport, which shows what it was told by advertising it. */
  public static final class OtherFactory implements RpcEnvFactory {
    @Override
    public RpcEnv create(RpcEnvConfig config) throws IOException {
      String host = config.name() + "@" + config.bindAddress();
      return new NettyRpcEnvFactory()
          .create(
              new RpcEnvConfig(
                  config.conf(),
                  config.name(),
                  config.bindAddress(),
                  host,
                  config.port(),
                  config.securityManager(),
                  config.clientMode()));
    }
  }

  @AfterEach
  void close() {
    envs.close();
  }

  @Test
  void loadsTheFactoryThatTheSettingNames() {
    RpcEnv env = envs.create(0, false, Map.of("spark.rpc", OtherFactory.class.getName()));

    assertThat(env.address().orElseThrow().host()).isEqualTo("test@127.0.0.1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"akka", "java.lang.String"})
  void refusesWhatIsNoFactory(String name) {
    assertThatThrownBy(() -> envs.client(Map.of("spark.rpc", name)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("spark.rpc", name, "RpcEnvFactory");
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
      RpcEnv client = envs.client(Map.of("spark.rpc.lookupTimeout", "20ms"));
      RpcAddress address = new RpcAddress(Hosts.LOOPBACK, mute.getLocalPort());

      assertThatThrownBy(client.connect(address, "probe", Probe.PROTOCOL)::join)
          .hasCauseInstanceOf(TimeoutException.class)
          .hasMessageContaining("spark.rpc.lookupTimeout");
    }
  }

  @Test
  void limitsFollowSparksSettings() {
    RpcLimits limits =
        RpcLimits.of(
            Settings.of(
                Map.of(
                    "spark.network.timeout",
                    "7",
                    "spark.rpc.askTimeout",
                    "3s",
                    "spark.rpc.message.maxSize",
                    "2047")));

    assertThat(limits)
        .isEqualTo(new RpcLimits(Duration.ofSeconds(3), Duration.ofSeconds(7), 2047 << 20));
    assertThatThrownBy(() -> envs.client(Map.of("spark.rpc.message.maxSize", "2048")))
        .hasMessage("spark.rpc.message.maxSize should not be greater than 2047 MB");
  }

  @Test
  void readsAddresses() {
    assertThat(RpcAddress.parse("node:7077"))
        .isEqualTo(new RpcAddress("node", 7077))
        .hasToString("node:7077");
    assertThat(RpcAddress.parse("[::1]:7077").host()).isEqualTo("[::1]");
    for (String text : List.of("node", "7077", ":7077", "node:", "node:65536")) {
      assertThatThrownBy(() -> RpcAddress.parse(text)).hasMessageContaining("Give host:port");
    }
  }
}
