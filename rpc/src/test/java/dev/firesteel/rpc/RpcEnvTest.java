package dev.firesteel.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RpcEnvTest {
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

  private static RpcEnv create(String key, String value) {
    Settings settings = SecurityManager.withSecret(Settings.of(Map.of(key, value)));
    return RpcEnv.create("test", Hosts.LOOPBACK, 0, settings, new SecurityManager(settings), false);
  }

  @Test
  void loadsTheFactoryThatTheSettingNames() {
    RpcEnv env = create("spark.rpc", OtherFactory.class.getName());
    env.shutdown();

    assertThat(env.address().orElseThrow().host()).isEqualTo("test@127.0.0.1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"artery", "java.lang.String"})
  void refusesWhatIsNoFactory(String name) {
    assertThatThrownBy(() -> create("spark.rpc", name))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("spark.rpc", name, "RpcEnvFactory");
  }

  @Test
  void namesTheModuleThatAkkaNeeds() {
    assertThatThrownBy(() -> create("spark.rpc", " Akka "))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("spark.rpc", "firesteel-rpc-akka", "class path");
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
    assertThatThrownBy(() -> create("spark.rpc.message.maxSize", "2048"))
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
